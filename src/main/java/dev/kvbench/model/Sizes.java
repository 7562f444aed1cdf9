package dev.kvbench.model;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Amounts of memory as people type them: {@code 512M}, {@code 2G}, {@code 1.5GiB}. */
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
  static long parse(String name, String typed, long least) {
    Matcher size = SIZE.matcher(typed.strip());
    double bytes = 0;
    if (size.matches()) {
      String unit = size.group(2) == null ? " " : size.group(2).toLowerCase(Locale.ROOT);
      bytes = Double.parseDouble(size.group(1)) * Math.pow(1024, " kmgt".indexOf(unit));
    }
    if (bytes < least || bytes > 1L << 50) {
      throw new BadInputException(
          "%s cannot be '%s'; give a size from %s to 1024T, such as 512M or 2G"
              .formatted(name, typed, format(least)));
    }
    return (long) bytes >> 20 << 20;
  }

  public static String format(long cap) {
    return cap % (1 << 30) == 0 ? (cap >> 30) + "G" : (cap >> 20) + "M";
  }

  /** To two digits, in the decimal units that disks are sold in: {@code 1,900 GB}. */
  public static String decimal(long bytes) {
    List<String> units = List.of("B", "kB", "MB", "GB");
    BigDecimal amount = new BigDecimal(bytes, new MathContext(2));
    int unit = Math.min(units.size() - 1, (amount.precision() - amount.scale() - 1) / 3);
    double value = amount.movePointLeft(3 * unit).doubleValue();
    return (value < 10 ? Counts.plain(value) : Counts.format((long) value)) + " " + units.get(unit);
  }
}
