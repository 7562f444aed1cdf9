package dev.kvbench.engine.traffic;

import java.util.concurrent.atomic.AtomicLongArray;

/** The counts of inserts and deletes that each writing thread publishes for the other threads. */
final class SharedCounts {

  /** Each writer's counts have cache lines of their own. */
  private static final int STRIDE = 16;

  private final AtomicLongArray counts;

  SharedCounts(int writers) {
    counts = new AtomicLongArray(writers * STRIDE);
  }

  long get(int writer, int count) {
    return counts.get(writer * STRIDE + count);
  }

  void set(int writer, int count, long value) {
    counts.set(writer * STRIDE + count, value);
  }
}
