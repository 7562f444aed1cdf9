/**
 * Each timed loop, written once for all stores, with the check that its work was really done.
 * {@code Load}, {@code Lookups} and {@code Scan} are the passes; a {@code Subject} is a store with
 * its settings resolved; {@code Audit} compares every byte, outside the timing.
 */
@NullMarked
package dev.kvbench.workload;

import org.jspecify.annotations.NullMarked;
