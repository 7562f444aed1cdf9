/**
 * Decides what to measure next, with no I/O. An {@code Experiment} has the cells, {@code RunState}
 * the samples so far, and a {@code Plan} gives the next step.
 */
@NullMarked
package dev.kvbench.plan;

import org.jspecify.annotations.NullMarked;
