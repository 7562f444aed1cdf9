package dev.kvbench.spec;

import java.util.Locale;

/** How traffic picks among the entries. The skewed ones are YCSB's. */
public enum Distribution {
  UNIFORM,
  /** A few entries, scattered over the key space, get most of the traffic. */
  ZIPFIAN,
  /** The newest entries get most of it. */
  LATEST,
  /** A set share of the entries gets a set share of it. */
  HOTSPOT,
  /** The same for the newest entries, falling off smoothly with age. */
  EXPONENTIAL;

  boolean hasHotKeys() {
    return this == HOTSPOT || this == EXPONENTIAL;
  }

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
