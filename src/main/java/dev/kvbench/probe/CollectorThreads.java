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
  record Times(long cpuNanos, long queuedNanos) {}

  private List<Path> threads = List.of();
  private long collections;
  private Times times = new Times(0, 0);

  /** It reads files only if there was a collection since the last call. */
  Times after(long collectionsSoFar) {
    if (collectionsSoFar != collections) {
      if (collections == 0) {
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
      times = new Times(cpu, queued / Math.max(1, threads.size()));
    }
    return times;
  }
}
