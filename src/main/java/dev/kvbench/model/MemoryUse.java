package dev.kvbench.model;

/** What an engine may say that it holds in memory, outside the heap. */
public enum MemoryUse {
  CACHES,
  WRITE_BUFFERS,
  /** The indexes and filters that are not in a cache. */
  INDEXES
}
