package dev.kvbench.model;

/** What an engine may count of its own work. Each only grows while a store is open. */
public enum Counter {
  /** The times that writes were slowed or stopped, so that background work could catch up. */
  STALLS,
  STALLED_NANOS,
  /** The bytes that compactions wrote. */
  COMPACTED_BYTES,
  /** The blocks that reads found in the store's own cache. */
  CACHE_HITS,
  /** The blocks that reads had to fetch from files. */
  BLOCKS_READ
}
