package dev.kvbench.stats;

import com.google.common.collect.Maps;
import com.google.common.math.Quantiles;
import com.google.common.math.Stats;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.DoubleUnaryOperator;

/**
 * A figure's value in each round. Rounds are the samples: iterations share a JVM and a data set, so
 * pooling them, as JMH's error does, understates the spread.
 */
public record Rounds(SortedMap<Integer, Double> byRound) {
  private static final double OUTLYING_RATIO = 1.25;
  private static final double OUTLYING_SPREADS = 5;

  public static Rounds of(List<Double> values) {
    SortedMap<Integer, Double> byRound = new TreeMap<>();
    values.forEach(value -> byRound.put(byRound.size() + 1, value));
    return new Rounds(byRound);
  }

  /**
   * The geometric mean of several figures in each round that all have. A round's figures share its
   * machine, so they are one sample.
   */
  public static Rounds meanOf(List<Rounds> figures) {
    Rounds sums =
        figures.stream().map(own -> own.map(StrictMath::log)).reduce(Rounds::plus).orElseThrow();
    return sums.map(sum -> StrictMath.exp(sum / figures.size()));
  }

  public int count() {
    return byRound.size();
  }

  public Estimate estimate() {
    return Estimate.of(byRound.values());
  }

  /**
   * The rounds that are over a quarter off the median, and over five times as far from it as the
   * median round is, each as its ratio to the median. It takes three rounds to tell.
   */
  public SortedMap<Integer, Double> outliers() {
    if (byRound.size() < 3
        || !byRound.values().stream().allMatch(value -> value > 0 && Double.isFinite(value))) {
      return new TreeMap<>();
    }
    double median = Quantiles.median().compute(byRound.values());
    Map<Integer, Double> ratios = Maps.transformValues(byRound, value -> value / median);
    double spread =
        Quantiles.median()
            .compute(ratios.values().stream().map(ratio -> Math.abs(Math.log(ratio))).toList());
    double limit = Math.max(Math.log(OUTLYING_RATIO), OUTLYING_SPREADS * spread);
    return new TreeMap<>(Maps.filterValues(ratios, ratio -> Math.abs(Math.log(ratio)) > limit));
  }

  /** Whether a ratio to it exists. */
  public boolean positive() {
    return byRound.values().stream().allMatch(value -> value > 0);
  }

  /** A rate as a time, so that lower is better. */
  public Rounds inverse() {
    return map(value -> 1 / value);
  }

  /** For each round that both have, the sum of their values. */
  public Rounds plus(Rounds other) {
    SortedMap<Integer, Double> sums = new TreeMap<>();
    byRound.forEach(
        (round, value) -> {
          Double more = other.byRound.get(round);
          if (more != null) {
            sums.put(round, value + more);
          }
        });
    return new Rounds(sums);
  }

  public Rounds times(double factor) {
    return map(value -> factor * value);
  }

  Stats logs() {
    return Stats.of(byRound.values().stream().mapToDouble(StrictMath::log));
  }

  private Rounds map(DoubleUnaryOperator change) {
    return new Rounds(new TreeMap<>(Maps.transformValues(byRound, change::applyAsDouble)));
  }
}
