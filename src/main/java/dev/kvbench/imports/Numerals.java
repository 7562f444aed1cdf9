package dev.kvbench.imports;

import com.google.common.base.CharMatcher;
import dev.kvbench.model.BadInputException;
import dev.kvbench.text.Names;
import dev.kvbench.text.TextFile;
import java.util.HashSet;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * Reads the numbers of one CSV file. JMH writes them in its machine's locale, and a spreadsheet may
 * add grouping, so the decimal mark is taken from those numbers that leave no doubt.
 */
final class Numerals {
  private static final Pattern NO_NUMBER =
      Pattern.compile("(?i)[-+]?(nan|inf|infinity|∞)|" + TextFile.REPLACEMENT);
  private static final Pattern GROUPED = Pattern.compile("-?[1-9]\\d{0,2}([.,])\\d{3}(\\1\\d{3})*");
  private static final String MARKS = ".,";

  private final Set<Character> marks = new HashSet<>();

  static boolean isNoNumber(String typed) {
    return NO_NUMBER.matcher(typed).matches();
  }

  void learnFrom(String typed) {
    String number = plain(typed);
    int last = CharMatcher.anyOf(MARKS).lastIndexIn(number);
    if (last >= 0 && !GROUPED.matcher(number).matches()) {
      marks.add(number.charAt(last));
    }
  }

  double parse(String name, String typed) {
    if (isNoNumber(typed)) {
      return Double.NaN;
    }
    String number = plain(typed);
    if (marks.size() != 1 && GROUPED.matcher(number).matches()) {
      throw new BadInputException(
          "%s '%s' may have decimals or thousands; save the numbers without grouping, and with all their decimals"
              .formatted(name, typed));
    }
    int last = CharMatcher.anyOf(MARKS).lastIndexIn(number);
    char mark = marks.size() == 1 ? marks.iterator().next() : last < 0 ? '.' : number.charAt(last);
    String grouping = mark == '.' ? "," : "\\.";
    if (!number.matches(
        "[-+]?(\\d{1,3}("
            + grouping
            + "\\d{3})+|\\d+|(?=.\\d))(["
            + mark
            + "]\\d*)?([eE][-+]?\\d+)?")) {
      throw new BadInputException(
          "%s cannot be '%s'; give a number".formatted(name, Names.brief(typed)));
    }
    return Double.parseDouble(number.replaceAll(grouping, "").replace(mark, '.'));
  }

  /** With Western digits and signs, and no spaces or apostrophes between the digits. */
  private static String plain(String typed) {
    StringBuilder number = new StringBuilder();
    for (char next :
        CharMatcher.whitespace().or(CharMatcher.anyOf("'’")).removeFrom(typed).toCharArray()) {
      number.append(
          Character.isDigit(next)
              ? Character.forDigit(Character.digit(next, 10), 10)
              : next == '٫' ? '.' : next == '−' ? '-' : next);
    }
    return number.toString();
  }
}
