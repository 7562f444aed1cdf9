package dev.kvbench.spec;

import java.util.Locale;

/** How carefully a run measures. */
public enum Mode {
  /** Shows that everything works. Its times mean nothing. */
  SMOKETEST(1, Iterations.SINGLE_PASS),
  BENCHMARK(5, new Iterations(2, 1, 1_000, 8_000));

  private final int defaultRounds;

  @SuppressWarnings("ImmutableEnumChecker") // A record of primitives.
  private final Iterations iterations;

  Mode(int defaultRounds, Iterations iterations) {
    this.defaultRounds = defaultRounds;
    this.iterations = iterations;
  }

  public int defaultRounds() {
    return defaultRounds;
  }

  public Iterations iterations() {
    return iterations;
  }

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
