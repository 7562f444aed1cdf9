package dev.kvbench.engine.bulk;

/**
 * One thread's repeated passes, in chunks that are short enough for a timer to stop between them.
 */
public interface ReadChunks extends AutoCloseable {
  /** Reads and checks the next piece, and returns its count of entries. */
  long next();

  @Override
  default void close() {}
}
