package dev.kvbench.text;

import com.google.common.base.CharMatcher;
import com.google.common.base.Joiner;
import com.google.common.base.Splitter;
import com.google.common.primitives.Doubles;
import dev.kvbench.model.BadInputException;
import java.math.BigDecimal;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads counts as people type them: {@code 1000000}, {@code 1_000_000}, {@code 1M}. */
public final class Counts {
  private static final Pattern COUNT =
      Pattern.compile("(\\d+(?:_\\d+)*(?:\\.\\d+(?=[kmb]))?)([kmb]?)", Pattern.CASE_INSENSITIVE);

  private static final Pattern GROUPED = Pattern.compile("\\d{1,2}(,\\d{3})+");

  private Counts() {}

  /** Returns a whole number from 1 to {@code max}; {@code name} is how a refusal refers to it. */
  public static long parse(String name, String typed, long max) {
    if (hasAmbiguousDot(typed)) {
      throw new BadInputException(
          "%s cannot be '%s'; give a whole number above zero such as %s, since a dot may mark thousands or decimals"
              .formatted(name, typed, typed.strip().replace('.', '_')));
    }
    BigDecimal count = numberIn(typed);
    if (count.signum() <= 0 || count.stripTrailingZeros().scale() > 0) {
      throw new BadInputException(
          "%s cannot be '%s'; give a whole number above zero, such as 5, 1_000 or 100k"
              .formatted(name, typed));
    }
    if (count.compareTo(BigDecimal.valueOf(max)) > 0) {
      throw new BadInputException(
          "%s cannot be '%s'; give at most %s".formatted(name, typed, format(max)));
    }
    return count.longValueExact();
  }

  /** Whether it is like {@code 100.000}, which is a hundred or a hundred thousand. */
  public static boolean hasAmbiguousDot(String typed) {
    return typed.strip().matches("[1-9]\\d{0,2}(\\.\\d{3}){1,6}");
  }

  /** The items between commas. One like the end of {@code 1,000} is refused. */
  public static List<String> listOf(String name, String typed) {
    if (typed.matches("(?s).*\\d,0\\d.*") || CharMatcher.anyOf(", ").matchesAllOf(typed)) {
      throw new BadInputException(
          "%s cannot be '%s'; give a value or a list of them, and write a thousand as 1000 or 1k"
              .formatted(name, typed));
    }
    return Splitter.on(',').trimResults().omitEmptyStrings().splitToList(typed);
  }

  /**
   * The same for numbers that may reach the thousands, where {@code 1,500} could be one of them.
   */
  public static List<String> listOfLarge(String name, String typed) {
    List<String> items = listOf(name, typed);
    if (GROUPED.matcher(typed.strip()).matches()) {
      throw new BadInputException(
          "%s cannot be '%s', which may be one number or a list; write %s, or '%s' with its quotes"
              .formatted(name, typed, String.join("", items), String.join(", ", items)));
    }
    return items;
  }

  /** A list as {@link #listOfLarge} takes it. */
  public static String listText(List<?> items) {
    String text = Joiner.on(',').join(items);
    return GROUPED.matcher(text).matches() ? Joiner.on(", ").join(items) : text;
  }

  public static double positive(String name, String typed, long max) {
    Double number = Doubles.tryParse(typed.strip());
    if (number == null || !(number > 0 && number <= max)) {
      throw new BadInputException(
          "%s cannot be '%s'; give a positive number, up to %s"
              .formatted(name, typed, format(max)));
    }
    return number;
  }

  public static String format(long count) {
    return String.format(Locale.ROOT, "%,d", count);
  }

  /** With no exponent, grouping or needless zero, as files and commands want it. */
  public static String plain(double number) {
    return BigDecimal.valueOf(number).stripTrailingZeros().toPlainString();
  }

  /** As {@code 1 round} or {@code 5 rounds}. */
  public static String of(long count, String noun) {
    return format(count) + " " + noun + (count == 1 ? "" : "s");
  }

  private static BigDecimal numberIn(String typed) {
    Matcher count = COUNT.matcher(typed.strip());
    if (!count.matches()) {
      return BigDecimal.ZERO;
    }
    int zeros =
        switch (count.group(2).toLowerCase(Locale.ROOT)) {
          case "k" -> 3;
          case "m" -> 6;
          case "b" -> 9;
          default -> 0;
        };
    return new BigDecimal(count.group(1).replace("_", "")).movePointRight(zeros);
  }
}
