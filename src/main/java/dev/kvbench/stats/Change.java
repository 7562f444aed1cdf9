package dev.kvbench.stats;

import java.util.Optional;
import org.apache.commons.math3.distribution.TDistribution;

/**
 * One cost over another, so above 1 is always worse. {@link Paired} and {@link Unpaired} estimate
 * it.
 *
 * @param cost it has no interval if the rounds were too few
 * @param error the standard error of its log
 * @param freedom the degrees of freedom of that error
 */
public record Change(Estimate cost, double error, double freedom) {
  /** The usual chance that an interval, or one of a set, misses the true value. */
  public static final double ALPHA = 0.05;

  private static final double TOLERANCE = 1.05;

  /** A change that nothing can be concluded from. */
  public static Change untested(double cost) {
    return new Change(new Estimate(cost, Optional.empty()), Double.POSITIVE_INFINITY, 0);
  }

  /** {@code t} is the half-width of its interval, in standard errors. */
  static Change of(double cost, double error, double freedom, double t) {
    double factor = StrictMath.exp(t * error);
    return new Change(
        new Estimate(cost, Optional.of(new Estimate.Interval(cost / factor, cost * factor))),
        error,
        freedom);
  }

  /**
   * The chance of error for each of so many intervals that hold together, by Sidak's correction.
   */
  public static double alphaOfEach(double alpha, long intervals) {
    return 1 - StrictMath.pow(1 - alpha, 1.0 / Math.max(1, intervals));
  }

  static double t(double freedom, double alpha) {
    return new TDistribution(null, freedom).inverseCumulativeProbability(1 - alpha / 2);
  }

  public boolean tested() {
    return cost.interval().isPresent();
  }

  /** The same change, with the interval that misses by this chance. */
  public Change at(double alpha) {
    return tested() ? of(cost.value(), error, freedom, t(freedom, alpha)) : this;
  }

  /** Infinite while it has no interval. */
  public double halfWidth() {
    return cost.interval().map(Estimate.Interval::halfWidth).orElse(Double.POSITIVE_INFINITY);
  }

  public Difference difference() {
    if (!tested()) {
      return Difference.INCONCLUSIVE;
    }
    if (cost.low() >= 1 / TOLERANCE && cost.high() <= TOLERANCE) {
      return Difference.EQUIVALENT;
    }
    return cost.high() < 1
        ? Difference.BETTER
        : cost.low() > 1 ? Difference.WORSE : Difference.INCONCLUSIVE;
  }
}
