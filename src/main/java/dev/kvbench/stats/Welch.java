package dev.kvbench.stats;

import com.google.common.math.Stats;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.math3.distribution.TDistribution;

/**
 * Welch's t-test on the logs of two sets of rounds. Rounds of different runs do not pair, and need
 * not be equally noisy.
 *
 * @param shift the log of the ratio
 * @param error the standard error of that
 */
public record Welch(double shift, double error, double freedom) {
  public static final double ALPHA = 0.05;

  /** How often a change must be found, for a test to count as able to see it. */
  private static final double POWER = 0.8;

  /** A standard error below this is only the rounding of equal values, such as sizes. */
  private static final double ROUNDING = 1e-12;

  private static final double MANY = 1_000;

  /** Empty unless each side has two rounds. */
  public static Optional<Welch> of(Stats base, Stats next) {
    if (base.count() < 2 || next.count() < 2) {
      return Optional.empty();
    }
    double a = base.sampleVariance() / base.count();
    double b = next.sampleVariance() / next.count();
    double freedom = (a + b) * (a + b) / (a * a / (base.count() - 1) + b * b / (next.count() - 1));
    return Optional.of(new Welch(next.mean() - base.mean(), Math.sqrt(a + b), freedom));
  }

  /**
   * The same from 95% intervals, whose rounds are not known. Their margins are taken as those of
   * very many rounds, which overstates the error of few. Empty unless each side has an interval
   * above 0.
   */
  public static Optional<Welch> ofIntervals(Estimate base, Estimate next) {
    if (Stream.of(base, next)
        .anyMatch(
            side ->
                side.interval().isEmpty() || !(side.low() > 0 && Double.isFinite(side.high())))) {
      return Optional.empty();
    }
    double margin =
        Math.hypot(Math.log(base.high() / base.low()), Math.log(next.high() / next.low())) / 2;
    return Optional.of(
        new Welch(
            Math.log(next.value() / base.value()),
            margin / new TDistribution(null, MANY).inverseCumulativeProbability(1 - ALPHA / 2),
            MANY));
  }

  public double p() {
    if (error < ROUNDING) {
      return Math.abs(shift) < ROUNDING ? 1 : 0;
    }
    return 2 * t().cumulativeProbability(-Math.abs(shift) / error);
  }

  public Estimate.Interval interval() {
    double margin = errors(1 - ALPHA / 2);
    return new Estimate.Interval(Math.exp(shift - margin), Math.exp(shift + margin));
  }

  /** The smallest ratio that it would usually detect, as the only change among this many tests. */
  public double smallestVisible(int tests) {
    return Math.exp(errors(1 - ALPHA / tests / 2) + errors(POWER));
  }

  /**
   * Holm's correction. It raises each p, so that the chance of any false result stays below alpha.
   */
  public static double[] holm(double[] raw) {
    double[] corrected = new double[raw.length];
    List<Integer> ascending =
        IntStream.range(0, raw.length)
            .boxed()
            .sorted(Comparator.comparingDouble(i -> raw[i]))
            .toList();
    double highest = 0;
    for (int rank = 0; rank < raw.length; rank++) {
      int index = ascending.get(rank);
      highest = Math.max(highest, Math.min(1, (raw.length - rank) * raw[index]));
      corrected[index] = highest;
    }
    return corrected;
  }

  private double errors(double probability) {
    return error < ROUNDING ? 0 : error * t().inverseCumulativeProbability(probability);
  }

  private TDistribution t() {
    return new TDistribution(null, freedom);
  }
}
