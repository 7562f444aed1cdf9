package dev.kvbench.report;

import dev.kvbench.model.Counts;
import dev.kvbench.result.Estimate;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.List;
import java.util.Locale;
import java.util.function.DoubleFunction;

/** Numbers for people: three significant digits, in any locale the same. */
final class Formats {
  private static final MathContext THREE_DIGITS = new MathContext(3, RoundingMode.HALF_EVEN);

  private Formats() {}

  static String time(double nanos) {
    return scaled(nanos, 1000, List.of("ns", "µs", "ms", "s"));
  }

  static String bytes(double bytes) {
    return scaled(bytes, 1024, List.of("B", "KiB", "MiB", "GiB", "TiB"));
  }

  static String ratio(double ratio) {
    return digits(ratio) + "×";
  }

  static String percent(double fraction) {
    return String.format(Locale.ROOT, "%,.1f", 100 * fraction);
  }

  static String interval(Estimate estimate, DoubleFunction<String> format) {
    return estimate
        .interval()
        .map(range -> format.apply(range.low()) + " to " + format.apply(range.high()))
        .orElse("");
  }

  /** A time with the wider, upper side of its interval, as {@code 812 ns ±3%}. */
  static String timeWithMargin(Estimate estimate) {
    return time(estimate.value())
        + estimate
            .interval()
            .map(
                range ->
                    " ±"
                        + Counts.format(
                            (long) Math.ceil(100 * (range.high() / estimate.value() - 1)))
                        + "%")
            .orElse("");
  }

  private static String scaled(double amount, int step, List<String> units) {
    int unit = 0;
    double value = amount;
    for (; value >= 999.5 && unit < units.size() - 1; unit++) {
      value /= step;
    }
    return digits(value) + " " + units.get(unit);
  }

  private static String digits(double value) {
    BigDecimal rounded = BigDecimal.valueOf(value).round(THREE_DIGITS);
    return value == 0
        ? "0"
        : rounded
            .setScale(rounded.scale() + 3 - rounded.precision(), RoundingMode.UNNECESSARY)
            .toPlainString();
  }
}
