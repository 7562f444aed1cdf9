package dev.kvbench.text;

import dev.kvbench.model.BadInputException;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Spans of time as people type and read them. */
public final class Durations {
  private static final Pattern PART =
      Pattern.compile(
          "(\\d{1,6}(?:\\.\\d{1,3})?) ?(d(?:ays?)?|h(?:ours?|rs?)?|m(?:in(?:ute)?s?)?|s(?:ec(?:ond)?s?)?) ?",
          Pattern.CASE_INSENSITIVE);
  private static final String UNITS = "dhms";
  private static final List<Integer> SECONDS_IN_UNIT = List.of(86_400, 3_600, 60, 1);

  private Durations() {}

  /** Reads {@code 90s}, {@code 1.5h} or {@code 1h30m}. A bare number could mean any unit. */
  public static Duration parse(String name, String typed) {
    String text = typed.strip();
    Matcher part = PART.matcher(text);
    double seconds = 0;
    int end = 0;

    for (int last = -1; part.region(end, text.length()).lookingAt(); end = part.end()) {
      int unit = UNITS.indexOf(Character.toLowerCase(part.group(2).charAt(0)));
      if (unit <= last) {
        break;
      }
      seconds += Double.parseDouble(part.group(1)) * SECONDS_IN_UNIT.get(unit);
      last = unit;
    }
    if (end < text.length() || seconds < 1) {
      throw new BadInputException(
          "%s cannot be '%s'; give a second or more, with its unit, such as 90s, 10m or 1h30m"
              .formatted(name, typed));
    }
    return ofSeconds(seconds);
  }

  public static Duration ofSeconds(double seconds) {
    return Duration.ofMillis(Math.round(1000 * seconds));
  }

  /** As {@code 1:05:00}. */
  public static String clock(Duration time) {
    return String.format(
        Locale.ROOT, "%d:%02d:%02d", time.toHours(), time.toMinutesPart(), time.toSecondsPart());
  }
}
