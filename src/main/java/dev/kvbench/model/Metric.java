package dev.kvbench.model;

import java.util.Locale;

/** A kind of figure. */
public enum Metric {
  /** A pass: for a write, its puts and commits. */
  TIME,
  /** The work that a write put off: flushing, background jobs, closing and syncing. */
  SETTLE,
  /** Allocated blocks, once settled and closed. */
  DISK;

  /** Whether a figure is a whole pass divided by its entries. */
  public boolean perEntry() {
    return this != DISK;
  }

  public String unit() {
    return perEntry() ? "ns/entry" : "bytes";
  }

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
