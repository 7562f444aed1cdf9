package dev.kvbench.workload;

/** One thread's passes, end to end, in pieces short enough that a clock can stop between them. */
public interface Stretches extends AutoCloseable {
  /** Reads and checks the next piece, and returns its count of entries. */
  long next();

  @Override
  default void close() {}
}
