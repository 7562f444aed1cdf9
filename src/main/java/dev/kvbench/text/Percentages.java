package dev.kvbench.text;

import dev.kvbench.model.BadInputException;
import java.math.BigDecimal;
import java.util.function.DoublePredicate;
import java.util.regex.Pattern;

/** Reads percentages, with or without their sign. */
public final class Percentages {
  private static final Pattern NUMBER =
      Pattern.compile("\\+?(\\d+\\.?\\d*|\\.\\d+)([eE][-+]?\\d+)?");

  private Percentages() {}

  /** Reads one from 0 to 100. */
  public static double parse(String name, String typed) {
    return parse(
        name, typed, percent -> percent <= 100, "a percentage from 0 to 100, such as 5 or 0.5");
  }

  public static double parseWhole(String name, String typed) {
    return parse(
        name,
        typed,
        percent -> percent <= 100 && percent % 1 == 0,
        "a whole percentage from 0 to 100");
  }

  /** Reads one that is not negative and passes the test, or else asks for what is expected. */
  public static double parse(String name, String typed, DoublePredicate allowed, String expected) {
    String number = typed.strip().replaceFirst(" ?%$", "");
    if (!NUMBER.matcher(number).matches() || !allowed.test(Double.parseDouble(number))) {
      throw new BadInputException("%s cannot be '%s'; give %s".formatted(name, typed, expected));
    }
    return Double.parseDouble(number);
  }

  /** A share as it is typed: 0.07 is {@code 7%}. */
  public static String text(double share) {
    return BigDecimal.valueOf(share).movePointRight(2).stripTrailingZeros().toPlainString() + "%";
  }
}
