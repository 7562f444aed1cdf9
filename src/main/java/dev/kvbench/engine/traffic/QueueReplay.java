package dev.kvbench.engine.traffic;

import dev.kvbench.spec.Part;
import dev.kvbench.spec.ServiceLevel;
import java.util.Arrays;
import java.util.List;

/**
 * Plays one thread's service times through queues at rates near that of a probe, and counts the
 * calls that would be over each limit there. It keeps no calls, so its memory is constant.
 */
@SuppressWarnings("EnumOrdinal") // Arrays by ordinal keep the timed loop free of boxing.
final class QueueReplay {
  private static final long LEAST_GROUP_NANOS = 20_000;
  private static final long MOST_GROUP_NANOS = 500_000;

  private final List<ServiceLevel> levels;
  private final double[] rates;
  private final double probed;
  private final int threads;
  private final long[] limits;

  /** For each level and kind of call, whether the level limits it. */
  private final boolean[][] limited;

  /** Short calls are replayed together, once they have taken this long. */
  private final long groupNanos;

  private final long shortNanos;
  private final long tightest;
  private final double[] backlog;
  private final long[] grouped;
  private long groupCalls;
  private long groupSum;

  /** For each level and rate, the calls that it limits, and those of them over the limit. */
  final double[][] calls;

  final double[][] slowCalls;

  /** For each rate, the time for which the thread would be busy, and the time that passes. */
  final double[] busyNanos;

  final double[] elapsedNanos;

  /** The rates are those of all threads together. */
  QueueReplay(List<ServiceLevel> levels, double[] rates, double probed, int threads) {
    this.levels = levels;
    this.rates = rates;
    this.probed = probed;
    this.threads = threads;
    this.limits = levels.stream().mapToLong(ServiceLevel::limitNanos).toArray();
    this.limited = new boolean[levels.size()][Part.values().length];
    for (int level = 0; level < levels.size(); level++) {
      for (Part part : Part.values()) {
        List<Part> parts = levels.get(level).parts();
        limited[level][part.ordinal()] = parts.isEmpty() || parts.contains(part);
      }
    }
    this.tightest = levels.stream().mapToLong(ServiceLevel::limitNanos).min().orElseThrow();
    this.groupNanos = Math.max(LEAST_GROUP_NANOS, Math.min(tightest / 4, MOST_GROUP_NANOS));
    this.shortNanos = Math.min(groupNanos, tightest / 2);
    this.backlog = new double[rates.length];
    this.grouped = new long[Part.values().length];
    this.calls = new double[levels.size()][rates.length];
    this.slowCalls = new double[levels.size()][rates.length];
    this.busyNanos = new double[rates.length];
    this.elapsedNanos = new double[rates.length];
  }

  void add(Part part, long nanos) {
    if (nanos >= shortNanos) {
      flush();
    }
    grouped[part.ordinal()]++;
    groupCalls++;
    groupSum += nanos;
    if (nanos >= shortNanos || groupSum >= groupNanos) {
      flush();
    }
  }

  /** Replays the calls that are still held. */
  void flush() {
    if (groupCalls == 0) {
      return;
    }
    double each = (double) groupSum / groupCalls;
    for (int level = 0; level < levels.size(); level++) {
      long count = 0;
      for (int part = 0; part < grouped.length; part++) {
        count += limited[level][part] ? grouped[part] : 0;
      }
      for (int rate = 0; rate < rates.length; rate++) {
        double weighted = count * weight(rate, each);
        calls[level][rate] += weighted;
        slowCalls[level][rate] += weighted * shareOver(limits[level] - each, rate, each);
      }
    }
    for (int rate = 0; rate < rates.length; rate++) {
      double busy = weight(rate, each) * groupSum;
      double elapsed = groupElapsed(rate, each);
      backlog[rate] = Math.max(0, backlog[rate] + busy - elapsed);
      busyNanos[rate] += busy;
      elapsedNanos[rate] += elapsed;
    }
    Arrays.fill(grouped, 0);
    groupCalls = groupSum = 0;
  }

  /**
   * The share of the group that waits this long or longer. A backlog shrinks evenly over a group.
   */
  private double shareOver(double wait, int rate, double each) {
    double shrinks = groupElapsed(rate, each) - weight(rate, each) * groupSum;
    return backlog[rate] < wait
        ? 0
        : wait <= 0 || shrinks <= 0 ? 1 : Math.min(1, (backlog[rate] - wait) / shrinks);
  }

  private double groupElapsed(int rate, double each) {
    return weight(rate, each) * groupCalls * threads * 1e9 / rates[rate];
  }

  /**
   * A stall may come from work or from a timer, and the worse is assumed. At a higher rate it comes
   * after as many calls. At a lower rate it comes after as much time, so fewer calls lie between.
   */
  private double weight(int rate, double nanos) {
    return nanos >= tightest ? 1 : Math.min(1, rates[rate] / probed);
  }
}
