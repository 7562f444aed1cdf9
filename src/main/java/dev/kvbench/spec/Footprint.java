package dev.kvbench.spec;

import java.time.Duration;

/**
 * What a workload asks of a store and of the machine, on some data.
 *
 * @param operations those of a round that ends with its work; else the entries
 * @param addedEntries the most that it may add to those that were loaded
 * @param garbageBytes the most bytes of replaced pages that a store may keep on disk
 * @param batchBytes what a store must hold in memory until a commit, where the study sets that
 * @param extraTimeout what its time-out allows beyond the usual
 */
public record Footprint(
    long operations,
    long addedEntries,
    int longestKey,
    int largestValue,
    long garbageBytes,
    long batchBytes,
    Duration extraTimeout) {
  /** For work on the data's own keys and values. */
  static Footprint of(
      DataShape data,
      long operations,
      long addedEntries,
      long garbageBytes,
      long batchBytes,
      Duration extraTimeout) {
    return new Footprint(
        operations,
        addedEntries,
        data.keys().longest(),
        data.valueSizes().largest(),
        garbageBytes,
        batchBytes,
        extraTimeout);
  }
}
