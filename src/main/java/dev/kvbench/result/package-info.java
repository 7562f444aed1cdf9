/**
 * Statistics over rounds, and the result files. {@code Results} is all that a run saves; {@code
 * Rounds} turns a cell's samples into an {@code Estimate}, or a {@code Comparison} with another
 * cell. {@code Merge} joins runs.
 */
@NullMarked
package dev.kvbench.result;

import org.jspecify.annotations.NullMarked;
