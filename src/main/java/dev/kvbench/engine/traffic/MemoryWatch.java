package dev.kvbench.engine.traffic;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.ImmutableMap;
import com.google.common.util.concurrent.Futures;
import dev.kvbench.model.MemoryUse;
import dev.kvbench.probe.Memory;
import dev.kvbench.spec.Metric;
import dev.kvbench.store.Store;
import java.util.EnumMap;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;

/** Follows the worker's peak anonymous memory while a store is open, and what it consists of. */
final class MemoryWatch implements AutoCloseable {
  private static final ImmutableMap<MemoryUse, Metric> PARTS =
      ImmutableMap.of(
          MemoryUse.CACHES,
          Metric.IN_CACHES,
          MemoryUse.WRITE_BUFFERS,
          Metric.IN_WRITE_BUFFERS,
          MemoryUse.INDEXES,
          Metric.IN_INDEXES);
  private static final long SAMPLE_MILLIS = 100;

  /**
   * The JIT and the allocator add a little for a long time. A rise within either of these is none.
   */
  private static final long LEAST_BYTES = 4 << 20;

  private static final double LEAST_SHARE = 0.02;

  private final Store store;
  private final ScheduledExecutorService timer = Executors.newSingleThreadScheduledExecutor();
  private final Future<?> sampling;

  /** Each peak, by its time. */
  private final NavigableMap<Long, Long> peaks = new TreeMap<>(Map.of(Long.MIN_VALUE, 0L));

  private final Map<Metric, Double> figures = new EnumMap<>(Metric.class);
  private long mostHeld;
  private boolean levelled = true;
  private boolean closed;

  MemoryWatch(Store store) {
    this.store = store;
    this.sampling =
        timer.scheduleWithFixedDelay(this::sample, 0, SAMPLE_MILLIS, TimeUnit.MILLISECONDS);
  }

  static boolean rose(long before, long after) {
    return after - before > Math.max(LEAST_BYTES, LEAST_SHARE * before);
  }

  /** Returns the peak so far. The engine is asked only at a new one, as that may take its locks. */
  synchronized long sample() {
    long now = Memory.anonymousBytes();
    if (!closed && now > peaks.lastEntry().getValue()) {
      peaks.put(System.nanoTime(), now);

      figures.put(Metric.RSS_ANON, (double) now);
      figures.put(Metric.IN_HEAP, (double) Memory.heapBytes());
      askTheEngine();
    }
    return peaks.lastEntry().getValue();
  }

  /**
   * Returns what it holds now. The figures keep its largest answer, as what it frees mostly stays
   * resident.
   */
  synchronized Map<MemoryUse, Long> askTheEngine() {
    Map<MemoryUse, Long> held = store.memory();
    long sum = held.values().stream().mapToLong(Long::longValue).sum();
    // A full cache has the same sum whatever its write buffers take, so they count twice here.
    sum += held.getOrDefault(MemoryUse.WRITE_BUFFERS, 0L);
    if (sum >= mostHeld) {
      mostHeld = sum;
      held.forEach(
          (use, bytes) -> figures.put(requireNonNull(PARTS.get(use)), (double) Math.max(0, bytes)));
    }
    return held;
  }

  /** Notes that the memory was still rising before the measurement. */
  synchronized void stillRising() {
    levelled = false;
  }

  /**
   * Ends the watch of a measurement that began at this time. Memory has levelled off if it did not
   * rise in the second half. There are no figures where the system does not tell the memory.
   */
  synchronized Map<Metric, Double> finish(long start) {
    if (sampling.isDone()) {
      Futures.getUnchecked(sampling);
    }
    long peak = sample();
    close();
    long halfway =
        requireNonNull(peaks.floorEntry(start + (System.nanoTime() - start) / 2)).getValue();
    if (peak > 0) {
      figures.put(Metric.LEVELLED, levelled && !rose(halfway, peak) ? 1.0 : 0.0);
    }
    return figures;
  }

  /** The store may be closed once this returns. */
  @Override
  public synchronized void close() {
    closed = true;
    timer.shutdown();
  }
}
