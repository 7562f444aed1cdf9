package dev.kvbench.data;

/** Turns a seed and a number into 64 bits that look random. */
final class Mixer {
  private static final long GOLDEN_RATIO = 0x9E3779B97F4A7C15L;

  private Mixer() {}

  /** Output {@code index} of the SplitMix64 stream. Distinct indexes give distinct outputs. */
  static long mix(long seed, long index) {
    long z = seed + (index + 1) * GOLDEN_RATIO;
    z = (z ^ (z >>> 30)) * 0xBF58476D1CE4E5B9L;
    z = (z ^ (z >>> 27)) * 0x94D049BB133111EBL;
    return z ^ (z >>> 31);
  }
}
