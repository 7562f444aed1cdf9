package dev.kvbench.store;

import java.util.Map;

/** An open store. Its readers, cursors and writers each belong to one thread, and close first. */
public interface Store extends AutoCloseable {
  Reader reader();

  /**
   * A reader that is at its best if each key is near the last. It must find any key all the same.
   */
  default Reader nearbyReader() {
    return reader();
  }

  /** A cursor over what is committed now. Only for {@link Capability#ORDERED} stores. */
  default Cursor cursor() {
    throw new UnsupportedOperationException("this store is unordered");
  }

  /** At most one writer is open at a time. */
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

  @Override
  void close();
}
