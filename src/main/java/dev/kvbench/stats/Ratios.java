package dev.kvbench.stats;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Lists;
import com.google.common.math.Quantiles;
import com.google.common.math.Stats;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.commons.math3.distribution.TDistribution;

/**
 * The ratios between rivals, paired by round. Their intervals are simultaneous: all hold together
 * with the chance 1 - alpha, so the luckiest of many equal rivals is not called the best.
 */
public final class Ratios {
  public static final double ALPHA = 0.05;

  /**
   * The most degrees of freedom that a pair borrows from the others. Borrowing all would make the
   * intervals of a noisy store too narrow.
   */
  private static final int MOST_BORROWED = 12;

  /**
   * A variance is outlying if chance would exceed it once in 1,000 times, which is this normal
   * score.
   */
  private static final double OUTLYING_SCORE = 3.09;

  private final List<Rounds> rivals;
  private final double typicalVariance;
  private final double alphaOfEach;
  private final double pooledVariance;

  /** Student's t is slow to compute, and most pairs have the same degrees of freedom. */
  private final Map<Double, Double> tByFreedom = new HashMap<>();

  /** The rivals' values must be positive. */
  public Ratios(List<Rounds> rivals, double alpha) {
    this.rivals = rivals;
    List<Stats> pairs = new ArrayList<>();
    for (int one = 0; one < rivals.size(); one++) {
      for (int other = 0; other < one; other++) {
        pairs.add(logRatios(one, other));
      }
    }
    // Sidak's correction.
    this.alphaOfEach = 1 - StrictMath.pow(1 - alpha, 1.0 / Math.max(1, pairs.size()));
    pairs.removeIf(logs -> logs.count() < 2);
    this.typicalVariance =
        pairs.isEmpty()
            ? 0
            : Quantiles.median()
                .compute(
                    Lists.transform(pairs, logs -> logs.sampleVariance() / chanceFactor(logs, 0)));
    this.pooledVariance =
        pairs.stream()
            .filter(logs -> !isOutlying(logs, typicalVariance))
            .mapToDouble(Stats::sampleVariance)
            .average()
            .orElse(0);
  }

  /** One rival's value over another's, by their places. A single round gives no interval. */
  public Comparison of(int one, int other) {
    Stats logs = logRatios(one, other);
    double ratio = StrictMath.exp(logs.mean());
    if (logs.count() < 2) {
      return new Comparison(new Estimate(ratio, Optional.empty()));
    }
    double own = logs.count() - 1.0;
    double borrowed =
        isOutlying(logs, typicalVariance)
            ? 0
            : Math.min(MOST_BORROWED, Math.max(0, rivals.size() - 2) * own);
    double variance = (own * logs.sampleVariance() + borrowed * pooledVariance) / (own + borrowed);
    double t =
        tByFreedom.computeIfAbsent(
            own + borrowed,
            freedom ->
                new TDistribution(null, freedom).inverseCumulativeProbability(1 - alphaOfEach / 2));
    double factor = StrictMath.exp(t * Math.sqrt(variance / logs.count()));
    return new Comparison(
        new Estimate(ratio, Optional.of(new Estimate.Interval(ratio / factor, ratio * factor))));
  }

  /** Drift that hit both rivals in a round cancels in that round's ratio. */
  private Stats logRatios(int one, int other) {
    Map<Integer, Double> base = rivals.get(other).byRound();
    return Stats.of(
        rivals.get(one).byRound().entrySet().stream()
            .filter(round -> base.containsKey(round.getKey()))
            .mapToDouble(
                round ->
                    StrictMath.log(round.getValue() / requireNonNull(base.get(round.getKey())))));
  }

  /** One erratic store must neither widen the others' intervals nor borrow their steadiness. */
  private static boolean isOutlying(Stats logs, double typical) {
    return logs.sampleVariance() > typical * chanceFactor(logs, OUTLYING_SCORE);
  }

  /** A sample's variance over the true one, at a normal score, by Wilson and Hilferty's formula. */
  private static double chanceFactor(Stats logs, double score) {
    double spread = 2 / (9 * (logs.count() - 1.0));
    return StrictMath.pow(1 - spread + score * Math.sqrt(spread), 3);
  }
}
