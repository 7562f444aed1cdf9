package dev.kvbench.stats;

import java.util.Comparator;
import java.util.Locale;
import java.util.stream.Stream;

/**
 * Whether a limit was kept: a gate's threshold, a service level or a promise. Worse comes later.
 */
public enum Verdict {
  PASSED,
  INCONCLUSIVE,
  FAILED;

  /** One failure fails them all, and only passes pass them. Of none, nothing is known. */
  public static Verdict ofAll(Stream<Verdict> verdicts) {
    return verdicts.max(Comparator.naturalOrder()).orElse(INCONCLUSIVE);
  }

  /** Only a strict run treats doubt as an error. */
  public int exitCode(boolean strict) {
    return switch (this) {
      case PASSED -> 0;
      case FAILED -> 1;
      case INCONCLUSIVE -> strict ? 3 : 0;
    };
  }

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
