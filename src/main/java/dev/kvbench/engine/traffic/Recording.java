package dev.kvbench.engine.traffic;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Maps;
import dev.kvbench.spec.Metric;
import dev.kvbench.spec.Part;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;

/** The latencies and counts of one thread. Those of all threads are added up afterwards. */
final class Recording {
  /** Each operation from its start to its end, with the commit that it brought about. */
  final Latencies operations = new Latencies();

  private final Map<Part, Latencies> parts =
      new EnumMap<>(Maps.toMap(List.of(Part.values()), part -> new Latencies()));

  /** The elapsed time, summed over the threads that it holds. */
  long elapsedNanos;

  /** The part of the elapsed time in which a set rate left the thread with nothing to do. */
  long idleNanos;

  long scanned;
  long storedBytes;

  /** The time in writes and commits, with none counted twice. */
  long writingNanos;

  Latencies of(Part part) {
    return requireNonNull(parts.get(part));
  }

  /** Adds this to the other, and starts again. */
  void moveTo(Recording other) {
    addTo(other);
    operations.reset();
    parts.values().forEach(Latencies::reset);
    elapsedNanos = idleNanos = scanned = storedBytes = writingNanos = 0;
  }

  void addTo(Recording other) {
    operations.addTo(other.operations);
    parts.forEach((part, calls) -> calls.addTo(other.of(part)));
    other.elapsedNanos += elapsedNanos;
    other.idleNanos += idleNanos;
    other.scanned += scanned;
    other.storedBytes += storedBytes;
    other.writingNanos += writingNanos;
  }

  /**
   * Adds deferred work to the elapsed time. Without it, a store that only buffers would have the
   * highest throughput. At a set rate, only the part that exceeds the idle time counts.
   */
  void addDeferredWork(long nanos) {
    elapsedNanos += Math.max(0, nanos - idleNanos);
  }

  /** The figures of all operations together. */
  Map<Metric, Double> figures(int threads, long entries) {
    Map<Metric, Double> figures = operations.figures();
    figures.put(Metric.THROUGHPUT, perSecond(operations, threads));
    if (entries > 0) {
      figures.put(Metric.TIME, (double) operations.totalNanos() / entries);
    }
    return figures;
  }

  /** Empty for a part that did not occur. */
  Map<Metric, Double> figures(Part part, int threads) {
    Latencies calls = of(part);
    Map<Metric, Double> figures = calls.figures();
    if (calls.count() > 0) {
      // In some stores a put only copies into a batch, so the mean of a write includes the commits.
      long nanos = part == Part.WRITE ? writingNanos : calls.totalNanos();
      figures.put(Metric.TIME, (double) nanos / calls.count());
      figures.put(Metric.THROUGHPUT, perSecond(calls, threads));
    }
    return figures;
  }

  /** The rate of these calls, if it holds so many threads that ran side by side. */
  double perSecond(Latencies calls, int threads) {
    return calls.count() * 1e9 * threads / Math.max(1, elapsedNanos);
  }
}
