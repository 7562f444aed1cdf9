package dev.kvbench.spec;

/**
 * What one probe of a search for the highest rate runs at. A search has one probe with no limit,
 * some short ones, and a long one that confirms their estimate.
 *
 * @param rate operations a second over all threads; 0 for no limit
 */
public record ProbeTarget(long rate, double seconds) {
  public static final int SHORT_PROBES = 5;

  /** A long probe that does not confirm the estimate is followed by another, up to this many. */
  public static final int LONG_PROBES = 3;

  /** A short probe at a low rate may last this many times the seconds, to get calls enough. */
  public static final int LONGEST_STRETCH = 4;

  /** With these, a search watches its store for over a minute. */
  static final double USUAL_SECONDS = 4;

  private static final int LONG_OVER_SHORT = 10;

  /** The length of a long probe, if the short ones last this long. */
  public static double longSeconds(double seconds) {
    return Math.min(LONG_OVER_SHORT * seconds, Math.max(seconds, Traffic.LEVEL_SECONDS));
  }

  /** With the probe that has no limit, and half a probe of warming up after it. */
  static double usualSeconds(double seconds) {
    return (1.5 + SHORT_PROBES) * seconds + longSeconds(seconds);
  }

  static double mostSeconds(double seconds) {
    return (1.5 + SHORT_PROBES) * seconds + LONG_PROBES * longSeconds(seconds);
  }
}
