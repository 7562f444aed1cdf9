package dev.kvbench.spec;

/**
 * How one round of a bulk pass is warmed up and timed.
 *
 * @param warmup the fewest windows of warm-up
 * @param millis a measured iteration lasts at least this long; 0 means exactly one pass
 * @param warmupCapMillis when a warm-up that has not steadied ends; 0 if it goes by its count alone
 */
public record Iterations(int warmup, int measured, long millis, long warmupCapMillis) {
  public static final Iterations SINGLE_PASS = new Iterations(0, 1, 0, 0);

  public boolean singleShot() {
    return millis == 0;
  }

  public boolean untilSteady() {
    return warmupCapMillis > 0;
  }

  /** The least that a window of warm-up lasts. */
  public long windowMillis() {
    return untilSteady() ? millis / 4 : millis;
  }

  public long leastMillis() {
    return warmup * windowMillis() + measured * millis;
  }
}
