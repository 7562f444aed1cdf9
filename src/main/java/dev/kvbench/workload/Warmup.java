package dev.kvbench.workload;

import dev.kvbench.model.Iterations;
import dev.kvbench.model.Metric;
import dev.kvbench.model.Traffic;
import dev.kvbench.probe.Meter;
import java.io.IOException;
import java.lang.management.CompilationMXBean;
import java.lang.management.ManagementFactory;
import java.util.Map;
import java.util.function.LongSupplier;

/** Repeats work until it is fit to be measured, and says how long that took and whether it was. */
public final class Warmup {
  private static final double TOLERANCE = 1.05;

  /** Code that waits for the optimising compiler keeps a steady pace too, but not its last one. */
  private static final double IDLE_JIT = 0.1;

  /**
   * Bytes a nanosecond. A heap that is being touched for the first time keeps a steady pace as
   * well: that of the page faults.
   */
  private static final double IDLE_GROWTH = 0.01;

  /** The JIT's time is counted as each method is done, so a short window may miss a long one. */
  private static final long JIT_WINDOW_NANOS = 500_000_000;

  /** How much one step did, and how long the part that counts took. */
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

  public Warmup() {
    this(System::nanoTime, Warmup::jitNanos, Meter::anonymousBytes);
  }

  Warmup(LongSupplier clockNanos, LongSupplier jitNanos, LongSupplier residentBytes) {
    this.residentBytes = residentBytes;
    this.clockNanos = clockNanos;
    this.jitNanos = jitNanos;
  }

  /** A step that is timed whole, from one that returns its count of entries. */
  public static Step timing(LongSupplier work) {
    return () -> {
      long start = System.nanoTime();
      return new Timed(work.getAsLong(), System.nanoTime() - start);
    };
  }

  /** Until two windows in a row agree, the JIT is all but idle, and memory has stopped growing. */
  public Map<Metric, Double> run(Iterations iterations, Step step) throws IOException {
    long start = clockNanos.getAsLong();
    double earlier = 0;
    for (int windows = 1; ; windows++) {
      long windowStart = clockNanos.getAsLong();
      long jitStart = jitNanos.getAsLong();
      long residentStart = residentBytes.getAsLong();
      double pace = paceUntil(windowStart + iterations.windowMillis() * 1_000_000, step);
      long now = clockNanos.getAsLong();
      boolean steady =
          Math.max(pace, earlier) <= TOLERANCE * Math.min(pace, earlier)
              && jitNanos.getAsLong() - jitStart <= IDLE_JIT * (now - windowStart)
              && residentBytes.getAsLong() - residentStart <= IDLE_GROWTH * (now - windowStart);
      if (windows >= iterations.warmup()
          && (steady || now - start >= iterations.warmupCapMillis() * 1_000_000)) {
        return figures(now - start, steady);
      }
      earlier = pace;
    }
  }

  /**
   * Until the JIT is all but idle. The pace and memory of traffic swing with a store's flushes and
   * collections, and waiting for a lull would choose which of those get measured.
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

  private static Map<Metric, Double> figures(long nanos, boolean steady) {
    return Map.of(Metric.WARMUP, (double) nanos, Metric.STEADY, steady ? 1.0 : 0.0);
  }

  private double paceUntil(long end, Step step) throws IOException {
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
