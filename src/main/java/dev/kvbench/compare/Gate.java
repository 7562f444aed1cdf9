package dev.kvbench.compare;

import dev.kvbench.model.BadInputException;
import java.util.List;
import java.util.stream.Stream;

/**
 * Fails a history in which a figure got significantly worse by more than a share, or was measured
 * and now is not. It passes one only if it could have seen such a change in every figure.
 *
 * @param percent of a cost; a throughput counts as the time that it stands for
 */
public record Gate(History history, double percent) {
  /** Refuses a history that could only ever pass. */
  public Gate {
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
  }

  public static double parsePercent(String typed) {
    String number = typed.strip().replaceFirst(" ?%$", "");
    // Without its sign, 0.05 could mean a twentieth or a two-thousandth.
    if (!number.matches(
        typed.strip().endsWith("%") ? "\\d{1,6}(\\.\\d+)?" : "0|[1-9]\\d{0,5}(\\.\\d+)?")) {
      throw new BadInputException(
          "--fail-above cannot be '"
              + typed
              + "'; give a percentage with its sign, such as 5% or 0.5%");
    }
    return Double.parseDouble(number);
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

  /** The changes that are too noisy to be called past the limit, or to be shown within it. */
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
