package dev.kvbench.probe;

import com.google.common.base.Splitter;
import java.nio.file.Path;
import java.util.List;

/** What Linux has counted for the threads that collect garbage during a pause. */
final class CollectorThreads {

  /**
   * Their counts so far.
   *
   * @param cpuNanos of all of them together
   * @param queuedNanos the mean wait for a core. They share the work, so it is what pauses grew by.
   */
  record Times(long cpuNanos, long queuedNanos, int threads) {}

  private List<Path> threads = List.of();
  private long collections;
  private Times times = new Times(0, 0, 1);
  private boolean stale;

  /**
   * Stopping and continuing the process wakes these threads, and their waits then are of no pause.
   */
  void forget() {
    stale = true;
  }

  /** It reads files only after a collection, or after {@link #forget}. */
  Times after(long collectionsSoFar) {
    if (collectionsSoFar != collections || stale) {
      stale = false;
      if (collections == 0 && collectionsSoFar > 0) {
        // The JVM starts these threads at its first collection. The serial collector has none.
        threads = CpuClocks.threadsNamed(List.of("GC Thread"));
        threads = threads.isEmpty() ? CpuClocks.threadsNamed(List.of("VM Thread")) : threads;
      }
      collections = collectionsSoFar;
      long cpu = 0;
      long queued = 0;
      for (Path thread : threads) {
        for (String line : Memory.linesOf(thread.resolve("schedstat"))) {
          List<String> fields = Splitter.on(' ').splitToList(line);
          cpu += Long.parseLong(fields.get(0));
          queued += Long.parseLong(fields.get(1));
        }
      }
      int count = Math.max(1, threads.size());
      times = new Times(cpu, queued / count, count);
    }
    return times;
  }
}
