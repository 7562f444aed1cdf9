package dev.kvbench.engine.bulk;

/**
 * One thread's repeated passes, in chunks that are short enough for a timer to stop between them.
 */
public interface ReadChunks extends AutoCloseable {
  /** Each chunk's expected tally is kept, so this bounds the harness's memory. */
  int MOST_IN_A_PASS = 4096;

  /** Reads and checks the next piece, and returns its count of entries. */
  long next();

  @Override
  default void close() {}
}
