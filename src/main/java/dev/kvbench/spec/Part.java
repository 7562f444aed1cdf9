package dev.kvbench.spec;

import java.util.Locale;

/** A kind of call within traffic, whose latencies are kept apart from the others'. */
public enum Part {
  HIT,
  MISS,
  SCAN,
  /** An insert, update or delete. Where each has a commit of its own, that is included. */
  WRITE,
  COMMIT,
  /** A batch of lookups, as one call. */
  BATCH;

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
