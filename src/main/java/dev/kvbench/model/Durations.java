package dev.kvbench.model;

import java.time.Duration;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Spans of time as people type and read them. */
public final class Durations {
  private static final Pattern SPAN =
      Pattern.compile("(\\d{1,6}(?:\\.\\d{1,3})?) ?(s|m|min|h)", Pattern.CASE_INSENSITIVE);

  private Durations() {}

  /** Reads {@code 90s}, {@code 10m} or {@code 1.5h}. A bare number could mean any of them. */
  public static Duration parse(String name, String typed) {
    Matcher span = SPAN.matcher(typed.strip());
    double seconds = 0;
    if (span.matches()) {
      int unit = "smh".indexOf(Character.toLowerCase(span.group(2).charAt(0)));
      seconds = Double.parseDouble(span.group(1)) * Math.pow(60, unit);
    }
    if (seconds < 1) {
      throw new BadInputException(
          "%s cannot be '%s'; give a second or more, with its unit, such as 90s, 10m or 2h"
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
