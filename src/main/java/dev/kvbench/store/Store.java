package dev.kvbench.store;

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

  @Override
  void close();
}
