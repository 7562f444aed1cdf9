package dev.kvbench.stats;

import java.util.Locale;

/** What the interval of a change allows us to say, with no threshold in mind. */
public enum Difference {
  BETTER,
  WORSE,
  /** Within 5%, either way. */
  EQUIVALENT,
  INCONCLUSIVE;

  public boolean isClear() {
    return this == BETTER || this == WORSE;
  }

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
