package dev.kvbench.text;

import com.google.common.math.LongMath;
import dev.kvbench.model.BadInputException;
import dev.kvbench.model.Limits;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Amounts of bytes. Every unit is a power of 1,024: {@code 2G} and {@code 2GB} are 2 GiB. */
public final class Sizes {
  /** Below this a JVM dies before any store has a chance. */
  private static final long MIN_CAP = 128 << 20;

  private static final Pattern SIZE =
      Pattern.compile("(\\d{1,15}(?:\\.\\d+)?) ?(?:([kmgt])i?)?b?", Pattern.CASE_INSENSITIVE);

  private Sizes() {}

  public static long parseCap(String name, String typed) {
    return parse(name, typed, MIN_CAP);
  }

  /** Returns bytes, in whole MiB, which any page size divides. */
  public static long parse(String name, String typed, long least) {
    double bytes = bytesIn(typed);
    if (bytes < least || bytes > 1L << 50) {
      throw new BadInputException(
          "%s cannot be '%s'; give a size from %s to 1024T, such as 512M or 2G"
              .formatted(name, typed, format(least)));
    }
    return (long) bytes >> 20 << 20;
  }

  /** Reads a value's size: a count such as {@code 4000} or {@code 4k}, or one like {@code 1MiB}. */
  public static long parseValue(String name, String typed) {
    if (!typed.strip().matches("(?i).*b")) {
      return Counts.parse(name, typed, Limits.VALUE_BYTES);
    }
    double bytes = bytesIn(typed);
    if (bytes < 1
        || bytes > Limits.VALUE_BYTES
        || bytes != Math.rint(bytes)
        || Counts.hasAmbiguousDot(typed.replaceFirst("(?i) ?b\\s*$", ""))) {
      throw new BadInputException(
          "%s cannot be '%s'; give whole bytes up to %s, such as 100 or 4KiB"
              .formatted(name, typed, rounded(Limits.VALUE_BYTES)));
    }
    return (long) bytes;
  }

  /** The one spelling of a setting, as it is typed. */
  public static String format(long cap) {
    return cap % (1 << 30) == 0 ? (cap >> 30) + "G" : (cap >> 20) + "M";
  }

  /** To two digits, in the units of the report: {@code 1.7 TiB}. */
  public static String rounded(long bytes) {
    List<String> units = List.of("B", "KiB", "MiB", "GiB", "TiB");
    int unit =
        Math.min(units.size() - 1, LongMath.log2(Math.max(1, bytes), RoundingMode.FLOOR) / 10);
    double value =
        BigDecimal.valueOf(bytes / Math.pow(1024, unit)).round(new MathContext(2)).doubleValue();
    return (value < 10 ? Counts.plain(value) : Counts.format((long) value)) + " " + units.get(unit);
  }

  /** 0 for text that is no size. */
  private static double bytesIn(String typed) {
    Matcher size = SIZE.matcher(typed.strip());
    if (!size.matches()) {
      return 0;
    }
    String unit = size.group(2) == null ? " " : size.group(2).toLowerCase(Locale.ROOT);
    return Double.parseDouble(size.group(1)) * Math.pow(1024, " kmgt".indexOf(unit));
  }
}
