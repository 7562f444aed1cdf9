package dev.kvbench.engine.traffic;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Maps;
import dev.kvbench.spec.Metric;
import dev.kvbench.spec.Part;
import dev.kvbench.spec.ServiceLevel;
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

  final SlowCalls slowCalls = new SlowCalls();

  /** The calls that only warmed the CPU's caches at the start of a turn. Only costs count them. */
  long rewarmCalls;

  /** The time by which the machine delayed the thread. */
  long machineNanos;

  /** How much sooner it would have ended without that. At a set rate, it may have caught up. */
  long lateNanos;

  /** The time in writes and commits, with none counted twice, and the machine's part of it. */
  private long writingNanos;

  private long machineWritingNanos;

  Latencies of(Part part) {
    return requireNonNull(parts.get(part));
  }

  void addWriting(long nanos, long machine) {
    writingNanos += nanos;
    machineWritingNanos += machine;
  }

  void addCommit(long nanos, long machine) {
    of(Part.COMMIT).record(nanos, machine);
    addWriting(nanos, machine);
  }

  /** The time in which the thread worked, less the machine's delays. */
  long busyNanos() {
    return elapsedNanos - idleNanos - machineNanos;
  }

  /** Adds this to the other, and starts again. */
  void moveTo(Recording other) {
    addTo(other);
    reset();
  }

  void reset() {
    operations.reset();
    parts.values().forEach(Latencies::reset);
    slowCalls.reset();
    elapsedNanos = idleNanos = scanned = storedBytes = writingNanos = 0;
    rewarmCalls = machineNanos = lateNanos = machineWritingNanos = 0;
  }

  void addTo(Recording other) {
    operations.addTo(other.operations);
    parts.forEach((part, calls) -> calls.addTo(other.of(part)));
    slowCalls.addTo(other.slowCalls);
    other.elapsedNanos += elapsedNanos;
    other.idleNanos += idleNanos;
    other.scanned += scanned;
    other.storedBytes += storedBytes;
    other.rewarmCalls += rewarmCalls;
    other.machineNanos += machineNanos;
    other.lateNanos += lateNanos;
    other.addWriting(writingNanos, machineWritingNanos);
  }

  /** Its calls and times as they would have been on an undisturbed machine. */
  Recording undisturbed() {
    Recording other = new Recording();
    operations.addUndisturbedTo(other.operations);
    parts.forEach((part, calls) -> calls.addUndisturbedTo(other.of(part)));
    other.elapsedNanos = elapsedNanos - lateNanos;
    other.idleNanos = idleNanos + machineNanos - lateNanos;
    other.writingNanos = writingNanos - machineWritingNanos;
    return other;
  }

  /**
   * Adds deferred work to the elapsed time. Without it, a store that only buffers would have the
   * highest throughput. At a set rate, only the part that exceeds the idle time counts.
   */
  void addDeferredWork(long nanos) {
    elapsedNanos += Math.max(0, nanos - idleNanos);
  }

  /** The latency that the level limits. */
  long valueAt(ServiceLevel level) {
    Latencies limited = new Latencies();
    level.parts().forEach(part -> of(part).addTo(limited));
    return (level.parts().isEmpty() ? operations : limited).valueAt(level.percentile());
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
