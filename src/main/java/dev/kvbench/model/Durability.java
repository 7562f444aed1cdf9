package dev.kvbench.model;

import java.util.Locale;

/** What a commit promises, weakest first. */
public enum Durability {
  /** Nothing. */
  NONE,
  /** It survives the death of the process. */
  PROCESS,
  /** It is synced to storage. */
  COMMIT;

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
