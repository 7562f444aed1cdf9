package dev.kvbench.spec;

import java.util.Locale;

/** What generated values hold. */
public enum ValueKind {
  /** Bytes that do not compress. */
  RANDOM,
  /** Text like that of JSON records. */
  JSON;

  /** The shortest value of text, which starts with its entry and version in hex. */
  public static final int SHORTEST_JSON = 32;

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
