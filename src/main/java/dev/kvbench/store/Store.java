package dev.kvbench.store;

import dev.kvbench.model.Counter;
import dev.kvbench.model.MemoryUse;
import java.util.Map;

/** An open store. Its readers, cursors and writers each belong to one thread, and close first. */
public interface Store extends AutoCloseable {
  /**
   * The name, among {@link #effectiveSettings}, of the size of the store's own cache. If an option
   * can change that size, state it there, and the report shows it in place of the budget.
   */
  String CACHE_BYTES = "cacheBytes";

  /** The name there of how several instances are set up, in words that follow "It ran as". */
  String INSTANCES = "instances";

  Reader reader();

  /**
   * A reader that is at its best if each key is near the last. It must find any key all the same.
   */
  default Reader nearbyReader() {
    return reader();
  }

  /**
   * A cursor over what is committed now. Only for {@link dev.kvbench.model.Capability#ORDERED}
   * stores.
   */
  default Cursor cursor() {
    throw new UnsupportedOperationException("this store is unordered");
  }

  /** For batches of lookups. The default is a loop in one view. */
  default BatchReader batchReader() {
    return new LoopingBatchReader(reader());
  }

  /** For scans of one prefix. The default compares each key. Only for ordered stores. */
  default PrefixCursor prefixCursor() {
    return new ComparingPrefixCursor(cursor());
  }

  /** At most one is open at a time, unless the store's capabilities allow more. */
  Writer writer();

  /** A writer whose caller promises that each key is greater than all keys in the store. */
  default Writer appender() {
    return writer();
  }

  /**
   * Finishes the work that writes put off: flushes buffers and waits for background jobs. It does
   * not force a full compaction, and need not sync files.
   */
  default void settle() {}

  /** The settings in effect, by name, as the open engine reports them. The report lists them. */
  default Map<String, String> effectiveSettings() {
    return Map.of();
  }

  /** What the engine has counted since it was opened. Counting must not slow it. */
  default Map<Counter, Long> counters() {
    return Map.of();
  }

  /** The same for the counters that it keeps for each thread: those of the calling one. */
  default Map<Counter, Long> threadCounters() {
    return Map.of();
  }

  /**
   * The bytes that the engine holds now, where it can tell. Any thread may ask while others work.
   */
  default Map<MemoryUse, Long> memory() {
    return Map.of();
  }

  @Override
  void close();
}
