package dev.kvbench.spec;

import java.util.Locale;

/** What has happened to a store by the time its traffic starts. */
public enum Stage {
  EMPTY,
  LOADED,
  /** Loaded, and then half of the entries deleted. */
  DELETED,
  /** The same, and then compacted by the store's own means. */
  COMPACTED;

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
