package dev.kvbench.stats;

import com.google.common.math.Stats;
import java.util.Collection;
import java.util.Optional;
import org.apache.commons.math3.distribution.TDistribution;

/** A mean with its 95% interval. One value, or equal ones, give no interval. */
public record Estimate(double value, Optional<Interval> interval) {
  public record Interval(double low, double high) {
    /** How far a ratio's upper end lies above its middle: 0.05 for ±5%. */
    public double halfWidth() {
      return Math.sqrt(high / low) - 1;
    }
  }

  /** The geometric mean, or the arithmetic one where a value is zero. Student's t on either. */
  public static Estimate of(Collection<Double> values) {
    Stats plain = Stats.of(values);
    if (plain.min() == plain.max()) {
      return new Estimate(plain.min(), Optional.empty());
    }
    if (plain.min() <= 0) {
      double margin = margin(plain);
      return new Estimate(
          plain.mean(),
          Optional.of(new Interval(Math.max(0, plain.mean() - margin), plain.mean() + margin)));
    }
    // StrictMath, so that every JVM makes the same report of the same results.
    Stats logs = Stats.of(values.stream().mapToDouble(StrictMath::log));
    double mean = StrictMath.exp(logs.mean());
    double factor = StrictMath.exp(margin(logs));
    return new Estimate(mean, Optional.of(new Interval(mean / factor, mean * factor)));
  }

  /** The upper end of the 95% interval of the arithmetic mean, of two values or more. */
  public static double highestMean(Collection<Double> values) {
    Stats plain = Stats.of(values);
    return plain.mean() + margin(plain);
  }

  /** The lower end of the interval, or the value where there is none. */
  public double low() {
    return interval.map(Interval::low).orElse(value);
  }

  public double high() {
    return interval.map(Interval::high).orElse(value);
  }

  public Estimate times(double factor) {
    return new Estimate(
        value * factor,
        interval.map(range -> new Interval(range.low * factor, range.high * factor)));
  }

  public Estimate inverse() {
    return new Estimate(
        1 / value, interval.map(range -> new Interval(1 / range.high, 1 / range.low)));
  }

  private static double margin(Stats sample) {
    double t = new TDistribution(sample.count() - 1.0).inverseCumulativeProbability(0.975);
    return t * sample.sampleStandardDeviation() / Math.sqrt((double) sample.count());
  }
}
