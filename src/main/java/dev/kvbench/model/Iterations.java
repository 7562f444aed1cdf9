package dev.kvbench.model;

/**
 * JMH's iterations within one round of one cell.
 *
 * @param millis an iteration repeats whole passes for at least this long; 0 means exactly one pass
 */
public record Iterations(int warmup, int measured, long millis) {
  public static final Iterations SINGLE_PASS = new Iterations(0, 1, 0);

  public boolean singleShot() {
    return millis == 0;
  }
}
