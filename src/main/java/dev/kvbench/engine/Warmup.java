package dev.kvbench.engine;

import dev.kvbench.probe.Memory;
import dev.kvbench.spec.Iterations;
import dev.kvbench.spec.Metric;
import dev.kvbench.spec.Traffic;
import java.io.IOException;
import java.lang.management.CompilationMXBean;
import java.lang.management.ManagementFactory;
import java.util.Map;
import java.util.function.LongSupplier;

/**
 * Repeats work until its speed is steady. Returns how long that took, and whether it got steady.
 */
public final class Warmup {
  private static final double TOLERANCE = 1.05;

  /**
   * Code that still waits for the optimising compiler also runs steadily, so the JIT must be idle
   * too.
   */
  private static final double IDLE_JIT = 0.1;

  /**
   * In bytes per nanosecond. A heap that is touched for the first time also runs steadily, at the
   * speed of its page faults.
   */
  private static final double IDLE_GROWTH = 0.01;

  /**
   * The JIT reports a method's time only when it is done, so a short window could miss a long one.
   */
  private static final long JIT_WINDOW_NANOS = 500_000_000;

  /** Re-warming may wait this many times the cap of a warm-up for memory, over all turns. */
  private static final int GROWTH_CAPS = 4;

  /** The entries that one step handled, and the time of its measured part. */
  public record Timed(long entries, long nanos) {}

  public interface Step {
    Timed take() throws IOException;
  }

  public interface UntimedStep {
    void take() throws IOException;
  }

  private final LongSupplier clockNanos;
  private final LongSupplier jitNanos;
  private final LongSupplier residentBytes;
  private long waitedForMemory;

  public Warmup() {
    this(
        System::nanoTime,
        Warmup::jitNanos,
        () -> Memory.anonymousBytesOf(ProcessHandle.current().pid()));
  }

  Warmup(LongSupplier clockNanos, LongSupplier jitNanos, LongSupplier residentBytes) {
    this.residentBytes = residentBytes;
    this.clockNanos = clockNanos;
    this.jitNanos = jitNanos;
  }

  /** Makes a timed step of work that returns its count of entries. */
  public static Step timing(LongSupplier work) {
    return () -> {
      long start = System.nanoTime();
      return new Timed(work.getAsLong(), System.nanoTime() - start);
    };
  }

  /**
   * Runs until two windows in a row agree, the JIT is nearly idle, and memory has stopped growing.
   */
  public Map<Metric, Double> run(Iterations iterations, Step step) throws IOException {
    return run(iterations, step, TOLERANCE);
  }

  /**
   * The same at any speed. Small loads differ by more than the tolerance, however warm they are.
   */
  public Map<Metric, Double> runAtAnySpeed(Iterations iterations, Step step) throws IOException {
    return run(iterations, step, Double.MAX_VALUE);
  }

  private Map<Metric, Double> run(Iterations iterations, Step step, double tolerance)
      throws IOException {
    long start = clockNanos.getAsLong();
    double earlier = 0;
    for (int windows = 1; ; windows++) {
      long windowStart = clockNanos.getAsLong();
      long jitStart = jitNanos.getAsLong();
      long residentStart = residentBytes.getAsLong();
      double nanosPerEntry =
          nanosPerEntryUntil(windowStart + iterations.windowMillis() * 1_000_000, step);
      long now = clockNanos.getAsLong();
      boolean steady =
          Math.max(nanosPerEntry, earlier) <= tolerance * Math.min(nanosPerEntry, earlier)
              && jitNanos.getAsLong() - jitStart <= IDLE_JIT * (now - windowStart)
              && residentBytes.getAsLong() - residentStart <= IDLE_GROWTH * (now - windowStart);
      if (windows >= iterations.warmup()
          && (steady || now - start >= iterations.warmupCapMillis() * 1_000_000)) {
        return figures(now - start, steady);
      }
      earlier = nanosPerEntry;
    }
  }

  /**
   * Runs until the JIT is nearly idle. It ignores speed and memory: in traffic they vary with a
   * store's flushes, so waiting for a quiet moment would bias the measurement.
   */
  public Map<Metric, Double> untilCompiled(Traffic traffic, UntimedStep step) throws IOException {
    long start = clockNanos.getAsLong();
    while (true) {
      long windowStart = clockNanos.getAsLong();
      long jitStart = jitNanos.getAsLong();
      long now;
      do {
        step.take();
        now = clockNanos.getAsLong();
      } while (now - windowStart < JIT_WINDOW_NANOS);
      boolean idle = jitNanos.getAsLong() - jitStart <= IDLE_JIT * (now - windowStart);
      if ((now - start) / 1e9 >= (idle ? traffic.warmupSeconds() : Traffic.WARMUP_CAP_SECONDS)) {
        return figures(now - start, idle);
      }
    }
  }

  /**
   * Runs for a window of this length, and on for as long as memory grows. A collector may move to
   * untouched memory at any time, and a turn would then time the page faults. Returns false if
   * memory was still growing when the time allowed for that ran out.
   */
  public boolean rewarm(Iterations iterations, long millis, Step step) throws IOException {
    while (true) {
      long windowStart = clockNanos.getAsLong();
      long residentStart = residentBytes.getAsLong();
      nanosPerEntryUntil(windowStart + millis * 1_000_000, step);
      long window = clockNanos.getAsLong() - windowStart;
      if (residentBytes.getAsLong() - residentStart <= IDLE_GROWTH * window) {
        return true;
      }
      waitedForMemory += window;
      if (waitedForMemory >= GROWTH_CAPS * iterations.warmupCapMillis() * 1_000_000) {
        return false;
      }
    }
  }

  private static Map<Metric, Double> figures(long nanos, boolean steady) {
    return Map.of(Metric.WARMUP, (double) nanos, Metric.STEADY, steady ? 1.0 : 0.0);
  }

  private double nanosPerEntryUntil(long end, Step step) throws IOException {
    double entries = 0;
    double nanos = 0;
    do {
      Timed timed = step.take();
      entries += (double) timed.entries();
      nanos += (double) timed.nanos();
    } while (clockNanos.getAsLong() - end < 0);
    return nanos / entries;
  }

  private static long jitNanos() {
    CompilationMXBean jit = ManagementFactory.getCompilationMXBean();
    return jit == null || !jit.isCompilationTimeMonitoringSupported()
        ? 0
        : jit.getTotalCompilationTime() * 1_000_000;
  }
}
