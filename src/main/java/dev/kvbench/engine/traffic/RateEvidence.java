package dev.kvbench.engine.traffic;

import dev.kvbench.spec.ServiceLevel;
import dev.kvbench.spec.Traffic;
import java.util.List;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.stream.IntStream;

/** What all probes of one round together say of each rate, on a scale that they share. */
final class RateEvidence {
  private static final double STEP = 1.02;

  /** Service times change with the load, so a probe says nothing of rates far from its own. */
  private static final double LOWEST = 0.5;

  private static final double HIGHEST = 1.5;

  private final List<ServiceLevel> levels;
  private final int threads;
  private final NavigableMap<Integer, Sums> byStep = new TreeMap<>();

  private double deferredShare;

  private final class Sums {
    final double[] calls = new double[levels.size()];
    final double[] slowCalls = new double[levels.size()];
    double busyNanos;
    double elapsedNanos;

    boolean passes() {
      return busyNanos <= (1 - deferredShare) * elapsedNanos
          && IntStream.range(0, levels.size())
              .allMatch(one -> slowCalls[one] <= levels.get(one).allowedShare() * calls[one]);
    }
  }

  RateEvidence(Traffic traffic) {
    this.levels = traffic.procedure().slo();
    this.threads = traffic.threads();
  }

  /** A rate passes only if it leaves this share of the time for the work that calls put off. */
  void setDeferredShare(double share) {
    deferredShare = share;
  }

  /** For one thread of a probe at this rate. */
  QueueReplay replayNear(long rate) {
    return new QueueReplay(
        levels,
        stepsNear(rate).mapToDouble(step -> Math.pow(STEP, step)).toArray(),
        (double) rate,
        threads);
  }

  void add(long rate, QueueReplay replay) {
    replay.flush();
    int[] steps = stepsNear(rate).toArray();
    for (int place = 0; place < steps.length; place++) {
      Sums sums = byStep.computeIfAbsent(steps[place], none -> new Sums());
      sums.busyNanos += replay.busyNanos[place];
      sums.elapsedNanos += replay.elapsedNanos[place];
      for (int level = 0; level < levels.size(); level++) {
        sums.calls[level] += replay.calls[level][place];
        sums.slowCalls[level] += replay.slowCalls[level][place];
      }
    }
  }

  /** The last rate before the first that misses a level; 0 if even the lowest does. */
  double highestRate() {
    return byStep.entrySet().stream()
        .takeWhile(step -> step.getValue().passes())
        .mapToDouble(step -> Math.pow(STEP, step.getKey()))
        .max()
        .orElse(0);
  }

  private static IntStream stepsNear(long rate) {
    return IntStream.rangeClosed(stepOf(LOWEST * rate), stepOf(HIGHEST * rate));
  }

  private static int stepOf(double rate) {
    return (int) Math.round(Math.log(rate) / Math.log(STEP));
  }
}
