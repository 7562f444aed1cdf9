package dev.kvbench.data;

import java.util.stream.LongStream;

/**
 * Zipf's law with YCSB's exponent, drawn as YCSB does: by the closed form in Gray et al., "Quickly
 * Generating Billion-Record Synthetic Databases". It is exact for the two hottest items and close
 * for the rest. Commons Math's sampler is exact, but stops at 2^31 items.
 */
public final class Zipf {
  private static final double THETA = 0.99;
  private static final double SECOND = Math.pow(2, -THETA);
  private static final int EXACT_TERMS = 20;
  private static final double EXACT_SUM = sum(EXACT_TERMS);

  /** YCSB draws from this many items whatever the data, and hashes the draw into the data. */
  private static final long SCATTERED_ITEMS = 10_000_000_000L;

  private long items;
  private double zeta;
  private double eta;

  /** An item below {@code count}, of which 0 is the hottest, for a uniform draw from 0 to 1. */
  public long draw(double uniform, long count) {
    if (count != items) {
      items = count;
      zeta = zeta(count);
      eta = (1 - Math.pow(2.0 / count, 1 - THETA)) / (1 - (1 + SECOND) / zeta);
    }
    double mass = uniform * zeta;
    if (mass < 1 + SECOND) {
      return mass < 1 ? 0 : 1;
    }
    return Math.min(count - 1, (long) (count * Math.pow(eta * (uniform - 1) + 1, 1 / (1 - THETA))));
  }

  /** The same with the hot items scattered. The hottest gets 3.8% at any count. */
  public long drawScattered(double uniform, long count) {
    return Mixer.below(Mixer.mix(0, draw(uniform, SCATTERED_ITEMS)), count);
  }

  /** The sum of the weights. Its tail is an integral, so that no count makes it slow. */
  private static double zeta(long count) {
    if (count <= EXACT_TERMS) {
      return sum(count);
    }
    return EXACT_SUM
        + (Math.pow(count + 0.5, 1 - THETA) - Math.pow(EXACT_TERMS + 0.5, 1 - THETA)) / (1 - THETA);
  }

  private static double sum(long terms) {
    return LongStream.rangeClosed(1, terms).mapToDouble(i -> Math.pow((double) i, -THETA)).sum();
  }
}
