package dev.kvbench.report.words;

import static java.util.stream.Collectors.joining;

import dev.kvbench.model.Durability;
import dev.kvbench.report.view.Axis;
import dev.kvbench.result.CellResult;
import dev.kvbench.result.Outcome;
import dev.kvbench.spec.Metric;
import dev.kvbench.spec.Settings;
import dev.kvbench.spec.Slice;
import dev.kvbench.stats.Difference;
import dev.kvbench.stats.Estimate;
import dev.kvbench.stats.Rounds;
import dev.kvbench.text.Counts;
import dev.kvbench.text.Names;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.DoubleFunction;
import java.util.function.Function;

/** Figures and names as people read them, the same in any locale. */
public final class Formats {
  private static final MathContext THREE_DIGITS = new MathContext(3, RoundingMode.HALF_EVEN);

  /** Stands for a figure that does not apply, or that the platform cannot give. */
  public static final String ABSENT = "-";

  /** Marks a store that ran at a stronger durability than the rest. */
  public static final String STRONGER = "*";

  /** An interval whose upper end is this many times its figure says nothing about that figure. */
  private static final double WIDEST = 4;

  /** Stands for a percentile with fewer than ten calls above it. */
  public static final String TOO_FEW = "too few calls";

  private static final String TOO_WIDE = "too noisy to tell";

  private Formats() {}

  public static String time(double nanos) {
    return scaled(nanos, 1000, List.of("ns", "µs", "ms", "s"));
  }

  public static String bytes(double bytes) {
    return scaled(bytes, 1024, List.of("B", "KiB", "MiB", "GiB", "TiB"));
  }

  public static String ratio(double ratio) {
    return digits(ratio) + "×";
  }

  /** A ratio as the change that it is, such as {@code +4.2%}. */
  public static String change(double ratio) {
    return String.format(Locale.ROOT, "%+,.1f%%", 100 * (ratio - 1)).replace("-0.0%", "+0.0%");
  }

  public static String changeWithInterval(Estimate ratio) {
    return change(ratio.value())
        + (ratio.interval().isEmpty()
            ? " in one round"
            : " (" + interval(ratio, Formats::change) + ")");
  }

  /** What to call an interval that misses by this chance. */
  public static String intervalName(double alpha) {
    return Math.round(100 * (1 - alpha)) + "% interval";
  }

  public static String percent(double fraction) {
    return String.format(Locale.ROOT, "%,.1f", 100 * fraction);
  }

  public static String interval(Estimate estimate, DoubleFunction<String> format) {
    return estimate
        .interval()
        .map(
            range ->
                isTooWide(estimate.value(), range)
                    ? TOO_WIDE
                    : format.apply(range.low()) + " to " + format.apply(range.high()))
        .orElse("");
  }

  public static boolean isTooWide(double value, Estimate.Interval range) {
    return range.high() > WIDEST * Math.abs(value);
  }

  /** As {@code 812 ns ±3%} or, where the interval is lopsided, {@code 812 ns -50/+100%}. */
  public static String timeWithMargin(Estimate estimate) {
    return time(estimate.value()) + margin(estimate);
  }

  /** Empty where there is no interval. */
  public static String margin(Estimate estimate) {
    return estimate.interval().map(range -> margin(estimate.value(), range)).orElse("");
  }

  private static String margin(double value, Estimate.Interval range) {
    if (isTooWide(value, range)) {
      return " (" + TOO_WIDE + ")";
    }
    long below = Math.round(100 * (1 - range.low() / value));
    long above = Math.max(1, Math.round(100 * (range.high() / value - 1)));
    return above - below <= 3
        ? " ±" + above + "%"
        : " -" + below + "/+" + Counts.format(above) + "%";
  }

  /** A cell's figure or, where it has none, its status. */
  public static String figure(Optional<CellResult> cell, Function<CellResult, String> format) {
    return cell.map(
            result -> result.problem().map(Outcome::status).orElseGet(() -> format.apply(result)))
        .orElse("not run");
  }

  /** Of any size and sign, to three digits or else as a whole number. */
  public static String number(double value) {
    if (!Double.isFinite(value)
        || Math.abs(value) >= 1e15
        || (value != 0 && Math.abs(value) < 1e-4)) {
      return String.format(Locale.ROOT, "%.2e", value);
    }
    return Math.abs(value) >= 100 || value == Math.rint(value)
        ? Counts.format(Math.round(value))
        : digits(value);
  }

  public static Axis axisOf(Metric metric) {
    return switch (metric.unit()) {
      case NANOS, NANOS_PER_ENTRY -> Axis.TIME;
      case BYTES, BYTES_PER_ENTRY -> Axis.BYTES;
      case PER_SECOND -> Axis.RATE;
      case RATIO ->
          metric == Metric.CACHED_SHARE
              ? Axis.SHARE
              : metric == Metric.MAJOR_FAULTS ? Axis.COUNT : Axis.RATIO;
      case COUNT -> Axis.COUNT;
    };
  }

  public static String value(Metric metric, double value) {
    return switch (metric) {
      case RESIDENT, PRELOADED, CACHE_HIT_RATE -> percent(value) + "%";
      case BLOCKS_READ, MAJOR_FAULTS -> number(value);
      default -> value(axisOf(metric), value);
    };
  }

  public static String value(Axis axis, double value) {
    return switch (axis) {
      case TIME -> time(value);
      case BYTES -> bytes(value);
      case RATE -> scaled(value, 1000, List.of("/s", "k/s", "M/s")).replace(" ", "");
      case RATIO -> ratio(value);
      case CHANGE -> change(value);
      case SHARE -> percent(value) + "%";
      case COUNT, SECONDS -> Counts.format(Math.round(value));
    };
  }

  /** A figure with its margin or, where the cell lacks it, the reason in a word. */
  public static String figure(CellResult result, Slice slice, Metric metric) {
    return exactly(
        result, result.has(slice.asUndisturbed(), metric) ? slice.asUndisturbed() : slice, metric);
  }

  /** The same, but undisturbed only if the slice says so. */
  public static String exactly(CellResult result, Slice slice, Metric metric) {
    return result
        .rankedExactly(slice, metric)
        .map(Rounds::estimate)
        .map(mean -> value(metric, mean.value()) + margin(mean))
        .orElseGet(() -> absence(result, slice, metric));
  }

  public static String absence(CellResult result, Slice slice, Metric metric) {
    return result
        .problem()
        .map(Outcome::status)
        .orElse(
            isWithheld(result, slice, metric)
                ? TOO_FEW
                : metric == Metric.FIRST_READ ? "did not open" : ABSENT);
  }

  /** Whether there were such calls, but too few for this percentile. */
  public static boolean isWithheld(CellResult result, Slice slice, Metric metric) {
    return Metric.PERCENTILES.contains(metric)
        && result.has(Slice.WHOLE, Metric.THROUGHPUT)
        && !result.has(slice, metric)
        && !result.metrics(slice).isEmpty();
  }

  /** A point of a series. */
  public static String place(double at, boolean entries) {
    return entries ? Counts.format(Math.round(at)) + " entries" : Counts.plain(at) + " s";
  }

  /** What stands before a ratio that shows no clear difference. */
  public static String mark(Difference difference) {
    return switch (difference) {
      case BETTER, WORSE -> "";
      case EQUIVALENT -> "≈ ";
      case INCONCLUSIVE -> "? ";
    };
  }

  /** As {@code sync on} or {@code batchSize 1,000}. */
  public static String option(String name, String value) {
    if (name.equals(Settings.DURABILITY.name())) {
      return Names.find(name, value, Durability.class).inWords();
    }
    return name
        + " "
        + switch (value) {
          case "true" -> "on";
          case "false" -> "off";
          default -> value.matches("\\d{1,18}") ? Counts.format(Long.parseLong(value)) : value;
        };
  }

  /** Short enough for a chart: of several options, flags are named only where they are on. */
  public static String options(Map<String, String> options) {
    boolean several = options.size() > 1;
    String text =
        options.entrySet().stream()
            .filter(option -> !several || !option.getValue().equals("false"))
            .map(
                option ->
                    several && option.getValue().equals("true")
                        ? option.getKey()
                        : option(option.getKey(), option.getValue()))
            .collect(joining(" + "));
    return text.isEmpty() ? "no options" : text;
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
