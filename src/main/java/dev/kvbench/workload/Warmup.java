package dev.kvbench.workload;

import dev.kvbench.model.Iterations;
import dev.kvbench.model.Metric;
import dev.kvbench.probe.Meter;
import java.io.IOException;
import java.lang.management.CompilationMXBean;
import java.lang.management.ManagementFactory;
import java.util.Map;
import java.util.function.LongSupplier;

/**
 * Repeats work until two windows in a row agree, the JIT is all but idle, and memory has stopped
 * growing.
 */
public final class Warmup {
  private static final double TOLERANCE = 1.05;

  /** Code that waits for the optimising compiler keeps a steady pace too, but not its last one. */
  private static final double IDLE_JIT = 0.1;

  /**
   * Bytes a nanosecond. A heap that is being touched for the first time keeps a steady pace as
   * well: that of the page faults.
   */
  private static final double IDLE_GROWTH = 0.01;

  /** How much one step did, and how long the part that counts took. */
  public record Timed(long entries, long nanos) {}

  public interface Step {
    Timed take() throws IOException;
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

  /** Returns how long it took, and whether it steadied. */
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
        return Map.of(Metric.WARMUP, (double) (now - start), Metric.STEADY, steady ? 1.0 : 0.0);
      }
      earlier = pace;
    }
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
