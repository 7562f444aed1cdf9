package dev.kvbench.spec;

import com.google.common.math.LongMath;
import dev.kvbench.model.BadInputException;
import dev.kvbench.text.Counts;
import dev.kvbench.text.Names;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * A limit on latency, such as {@code read.p99<1ms}.
 *
 * @param calls {@code read} or the name of a {@link Part}; empty for all operations
 * @param percentile 100 for the slowest call
 */
public record ServiceLevel(String calls, double percentile, long limitNanos) {
  private static final String READ = "read";
  private static final double MAX = 100;

  /** With fewer calls above a percentile than this, chance would decide whether it is met. */
  private static final int CALLS_BEYOND = 10;

  private static final Pattern TEXT =
      Pattern.compile(
          "(?:([a-z]+)[. ])? *(?:max|p(\\d{1,2}(?:\\.\\d{1,4})?|99\\d{1,4})) *(?:<=?|≤) *(\\d{1,9}(?:\\.\\d{1,9})?) *(ns|[uµμ]s|ms|s)");
  private static final List<String> UNITS = List.of("ns", "us", "ms", "s");

  /** The kinds of call that it limits; none if it limits whole operations. */
  public List<Part> parts() {
    return switch (calls) {
      case "" -> List.of();
      case READ -> List.of(Part.HIT, Part.MISS);
      default -> List.of(Names.find("part", calls, Part.class));
    };
  }

  /** The share of the calls that may exceed the limit. */
  public double allowedShare() {
    return (MAX - percentile) / MAX;
  }

  /** The fewest calls by which it can be judged. */
  public long fewestCalls() {
    return percentile == MAX ? 1 : Math.round(CALLS_BEYOND / allowedShare());
  }

  /** What it limits, as {@code read.p99}. */
  public String figure() {
    return (calls.isEmpty() ? "" : calls + ".")
        + (percentile == MAX ? "max" : "p" + Counts.plain(percentile));
  }

  @Override
  public String toString() {
    int unit = Math.min(UNITS.size() - 1, LongMath.log10(limitNanos, RoundingMode.FLOOR) / 3);
    return figure()
        + "<"
        + BigDecimal.valueOf(limitNanos, 3 * unit).stripTrailingZeros().toPlainString()
        + UNITS.get(unit);
  }

  static Optional<ServiceLevel> parse(String typed) {
    Matcher text = TEXT.matcher(typed.toLowerCase(Locale.ROOT));
    if (!text.matches()) {
      return Optional.empty();
    }
    // p999 is the usual way to write p99.9.
    double percentile =
        text.group(2) == null
            ? MAX
            : Double.parseDouble(text.group(2).replaceFirst("^99(?=\\d)", "99."));
    int unit = UNITS.indexOf(text.group(4).replaceFirst("[µμ]", "u"));
    long nanos = new BigDecimal(text.group(3)).movePointRight(3 * unit).longValue();
    List<String> kinds =
        Stream.concat(Stream.of(READ), Stream.of(Part.values()).map(Part::toString)).toList();
    String calls =
        text.group(1) == null
            ? ""
            : Names.find("kind of call", text.group(1), kinds, Function.identity());
    return Optional.of(new ServiceLevel(calls, percentile, nanos))
        .filter(level -> percentile > 0 && nanos > 0);
  }

  static BadInputException malformed(String name, String typed) {
    return new BadInputException(
        "%s cannot be '%s'; give a limit with its unit and in quotes, such as 'p99<2ms', 'read.p99.9<0.5ms', 'max<1s' or 'memory<2G'"
            .formatted(name, Names.brief(typed)));
  }
}
