package dev.kvbench.data;

import java.math.BigInteger;

/** Turns a seed and a number into 64 bits that look random. */
final class Mixer {
  /** An odd multiplier, which changes every byte of a number, and the one that undoes it. */
  static final long SPREAD = 0xD1342543DE82EF95L;

  static final long UNSPREAD =
      BigInteger.valueOf(SPREAD).modInverse(BigInteger.ONE.shiftLeft(Long.SIZE)).longValue();

  static final long GOLDEN_RATIO = 0x9E3779B97F4A7C15L;

  private Mixer() {}

  /** Output {@code index} of the SplitMix64 stream. Distinct indexes give distinct outputs. */
  static long mix(long seed, long index) {
    long z = seed + (index + 1) * GOLDEN_RATIO;
    z = (z ^ (z >>> 30)) * 0xBF58476D1CE4E5B9L;
    z = (z ^ (z >>> 27)) * 0x94D049BB133111EBL;
    return z ^ (z >>> 31);
  }

  /** {@code bits / 2^64 * bound}, with the bits taken as unsigned. */
  static long below(long bits, long bound) {
    return Math.multiplyHigh(bits, bound) + ((bits >> 63) & bound);
  }
}
