package dev.kvbench.compare;

import dev.kvbench.model.BadInputException;
import java.util.List;

/**
 * Fails a history in which a figure got significantly worse by more than a share, or a cell broke.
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
    if (history.withoutRatio().stream().noneMatch(History.Pair::broke)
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

  public List<History.Pair> broken() {
    return history.withoutRatio().stream().filter(History.Pair::broke).toList();
  }

  public boolean fails() {
    return !regressions().isEmpty() || !broken().isEmpty();
  }

  /** Those that passed with too few rounds, for their noise, to show a change of this size. */
  public List<Change> blind() {
    return history.changes().stream()
        .filter(change -> !change.significant())
        .filter(change -> change.test().map(test -> test.smallestVisible() > limit()).orElse(true))
        .toList();
  }

  private double limit() {
    return 1 + percent / 100;
  }
}
