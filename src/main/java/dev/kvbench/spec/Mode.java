package dev.kvbench.spec;

import com.google.common.collect.ImmutableList;
import java.util.Locale;

/** How carefully a run measures. */
public enum Mode {
  /** Shows that everything works. Its times mean nothing. */
  SMOKETEST(1, Iterations.SINGLE_PASS),
  BENCHMARK(5, new Iterations(2, 1, 1_000, 8_000));

  /** What a smoketest runs if it names no work. */
  public static final ImmutableList<String> STUDIES_OF_A_SMOKETEST =
      ImmutableList.of(
          "lmdb-options",
          "page-alignment",
          "batch-size",
          "small-values",
          "medium-values",
          "large-values");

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
