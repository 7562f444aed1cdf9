package dev.kvbench.spec;

import java.util.Locale;

/** The order in which entries are written and looked up. Both hold the same keys. */
public enum Order {
  /** Ascending as unsigned bytes. */
  SEQUENTIAL,
  RANDOM;

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
