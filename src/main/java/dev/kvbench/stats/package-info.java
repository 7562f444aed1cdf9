/** Means, intervals, ratios and tests over rounds. No other package computes statistics. */
@NullMarked
package dev.kvbench.stats;

import org.jspecify.annotations.NullMarked;
