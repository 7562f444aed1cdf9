package dev.kvbench.store;

import dev.kvbench.model.Durability;
import dev.kvbench.model.StoreOption;
import java.util.Map;

/**
 * What a store is told before it opens.
 *
 * @param entries the most it will hold, for stores that are sized in advance
 * @param uniformSizes whether every key has {@code keySize} and every value {@code valueSize}
 *     bytes; else those are averages
 * @param serving whether it is opened for traffic, with many small commits, and not for a bulk pass
 * @param randomBeyondMemory whether it is read at random, and larger than the memory there is
 * @param durability one of the levels that the store declares
 * @param cacheBytes the budget for a cache of its own, equal for all stores
 * @param heapCacheBytes that budget for a cache on the heap
 * @param threads the most that will have a reader, a cursor or the writer at once
 * @param options checked values, for those options that were given
 */
public record StoreConfig(
    long entries,
    int keySize,
    int valueSize,
    int largestValue,
    boolean uniformSizes,
    boolean serving,
    boolean randomBeyondMemory,
    Durability durability,
    long cacheBytes,
    long heapCacheBytes,
    int threads,
    Map<String, String> options) {

  public int entrySize() {
    return keySize + valueSize;
  }

  public boolean flag(StoreOption option) {
    return Boolean.parseBoolean(valueOf(option));
  }

  public long number(StoreOption option) {
    return Long.parseLong(valueOf(option));
  }

  public String text(StoreOption option) {
    return valueOf(option);
  }

  /** How many entries fit in so many bytes, where each costs {@code overhead} more; at least 1. */
  public long entriesIn(long bytes, int overhead) {
    return Math.max(1, bytes / (entrySize() + overhead));
  }

  /**
   * That of one among so many stores. It has room for more entries than its share, as chance may
   * give it those.
   */
  public StoreConfig shareOf(int stores) {
    long share = entries / stores + 1;
    return new StoreConfig(
        Math.min(entries, share + 8 * (long) Math.ceil(Math.sqrt((double) share))),
        keySize,
        valueSize,
        largestValue,
        uniformSizes,
        serving,
        randomBeyondMemory,
        durability,
        cacheBytes / stores,
        heapCacheBytes / stores,
        threads,
        options);
  }

  private String valueOf(StoreOption option) {
    return options.getOrDefault(option.name(), option.defaultValue());
  }
}
