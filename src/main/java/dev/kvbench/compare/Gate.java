package dev.kvbench.compare;

import dev.kvbench.model.BadInputException;
import dev.kvbench.stats.GateRule;
import dev.kvbench.text.Percentages;
import java.util.List;
import java.util.stream.Stream;

/**
 * Fails if a figure got significantly worse by more than a threshold, or is no longer measured. It
 * passes only if it could have detected such a change in every figure.
 *
 * @param percent the threshold; a throughput is converted to a time first
 */
public record Gate(History history, double percent) {
  /** Refuses runs on which the gate could never fail. */
  public static Gate of(History history, double percent) {
    if (history.smoketest()) {
      throw new BadInputException(
          "%s is a smoketest, whose times are noise; gate on runs of ./run-bench.sh benchmark"
              .formatted((history.base().smoketest() ? history.base() : history.last()).name()));
    }
    if (history.last().complete()
        && history.withoutRatio().stream().noneMatch(History.Pair::lost)
        && history.changes().stream().allMatch(change -> change.test().isEmpty())) {
      throw new BadInputException(
          history.changes().isEmpty()
              ? "the two have no figure in common to gate on; run both with the same flags and --entries"
              : "there are too few rounds to see a change of any size; run both with --rounds 5 or more (in JMH, -f 5)");
    }
    return new Gate(history, percent);
  }

  public static double parsePercent(String typed) {
    // Without its sign, 0.05 could mean 5% or 0.05%.
    return Percentages.parse(
        "--fail-above",
        typed,
        percent -> percent < 1e6 && (percent == 0 || percent >= 1 || typed.contains("%")),
        "a percentage with its sign, such as 5% or 0.5%");
  }

  public boolean isPassedBy(Change change) {
    return !change.significant() || change.cost() <= limit();
  }

  public List<Change> regressions() {
    return history.changes().stream().filter(change -> !isPassedBy(change)).toList();
  }

  /** The figures of the base that the new side lacks: failed, unsupported or not run. */
  public List<Figure> lost() {
    return Stream.concat(
            history.withoutRatio().stream().filter(History.Pair::lost).map(History.Pair::base),
            History.onlyIn(history.base(), history.last()).stream().filter(Figure::usable))
        .toList();
  }

  public boolean fails() {
    return !regressions().isEmpty() || !lost().isEmpty() || !history.last().complete();
  }

  /** Whether it found nothing wrong, but could have missed something. */
  public boolean inconclusive() {
    return !fails() && (!undecided().isEmpty() || !history.base().complete());
  }

  public GateRule.Verdict verdict() {
    if (history.smoketest() || (history.changes().isEmpty() && !fails())) {
      return GateRule.Verdict.INCONCLUSIVE;
    }
    return fails()
        ? GateRule.Verdict.REGRESSED
        : inconclusive() ? GateRule.Verdict.INCONCLUSIVE : GateRule.Verdict.PASSED;
  }

  /** The changes that are too noisy to be placed on either side of the limit. */
  public List<Change> undecided() {
    return history.changes().stream()
        .filter(this::isPassedBy)
        .filter(
            change ->
                change
                    .test()
                    .map(
                        test ->
                            test.smallestVisible() > limit() && change.worstCost(test) > limit())
                    .orElse(true))
        .toList();
  }

  private double limit() {
    return 1 + percent / 100;
  }
}
