package dev.kvbench.comparison;

import dev.kvbench.stats.Change;
import dev.kvbench.stats.Difference;
import dev.kvbench.stats.Verdict;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/**
 * What a gate found of one figure, or of the mean of one figure over several cells.
 *
 * @param pairs several for a mean
 * @param difference it allows for the number of figures
 * @param verdict empty where the gate does not judge it
 * @param beyondThreshold whether the whole interval lies above the threshold
 */
public record Check(
    List<FigurePair> pairs,
    Optional<Change> change,
    Difference difference,
    Optional<Verdict> verdict,
    boolean beyondThreshold) {
  /**
   * Failures come first, and then the largest costs. A figure that is missing counts as the
   * largest.
   */
  public static final Comparator<Check> WORST_FIRST =
      Comparator.comparing((Check check) -> !check.is(Verdict.FAILED))
          .thenComparing(check -> !check.pair().missing() && check.difference != Difference.WORSE)
          .thenComparingDouble(
              check ->
                  check
                      .change
                      .map(known -> -known.cost().value())
                      .orElse(check.pair().missing() ? -Double.MAX_VALUE : 0));

  /** For a mean, the first. */
  public FigurePair pair() {
    return pairs.get(0);
  }

  public boolean is(Verdict wanted) {
    return verdict.equals(Optional.of(wanted));
  }
}
