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

  /** As it follows "with" in a sentence. */
  public String inWords() {
    return switch (this) {
      case NONE -> "durability off";
      case PROCESS -> "unsynced commits";
      case COMMIT -> "synced commits";
    };
  }

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
