package dev.kvbench.imports;

import dev.kvbench.stats.Estimate;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;

/**
 * One figure of a JMH result.
 *
 * @param value NaN where JMH had none
 * @param interval JMH's: 99.9%, over the iterations of all forks pooled
 */
public record Reading(double value, Optional<Estimate.Interval> interval, String unit) {
  public static final String NANOS = "ns/op";
  public static final String PER_SECOND = "ops/s";

  private static final Map<String, Double> NANOS_IN =
      Map.of(
          "ns", 1.0, "us", 1e3, "µs", 1e3, "ms", 1e6, "s", 1e9, "min", 6e10, "hr", 3.6e12, "day",
          8.64e13);

  static Reading of(double score, double error, String unit) {
    if (!Double.isFinite(score)) {
      return new Reading(Double.NaN, Optional.empty(), unit);
    }
    return new Reading(
        score,
        Optional.of(new Estimate.Interval(score - error, score + error))
            .filter(range -> Double.isFinite(error) && error > 0),
        unit);
  }

  public boolean known() {
    return !Double.isNaN(value);
  }

  /** In {@link #NANOS} or {@link #PER_SECOND}, if it is a time or a rate; else as it is. */
  public Reading normalized() {
    String name = unit.toLowerCase(Locale.ROOT);
    Double time = NANOS_IN.get(name.replaceFirst("/op$", ""));
    if (time != null && name.endsWith("/op")) {
      return times(time, NANOS);
    }
    Double per = NANOS_IN.get(name.replaceFirst("^ops/", ""));
    return per != null && name.startsWith("ops/") ? times(1e9 / per, PER_SECOND) : this;
  }

  Reading times(double factor, String newUnit) {
    return new Reading(
        value * factor,
        interval.map(range -> new Estimate.Interval(range.low() * factor, range.high() * factor)),
        newUnit);
  }

  /** An interval that reaches zero has no inverse. */
  Reading inverse() {
    return new Reading(
        1 / value,
        interval
            .filter(range -> range.low() > 0)
            .map(range -> new Estimate.Interval(1 / range.high(), 1 / range.low())),
        unit);
  }
}
