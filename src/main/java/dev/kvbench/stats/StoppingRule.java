package dev.kvbench.stats;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/**
 * Decides from the rounds so far whether a ranking needs more. The ratios that decide a ranking are
 * those of neighbours in it.
 *
 * <p>The 5% chance of error is split. Calling ratios settled spends 1% over all rounds together.
 * The reported intervals get 2%. The rest allows for stopping when the spread happens to be small,
 * as {@code StoppingRuleTest} simulates.
 *
 * @param precision the half-width that is narrow enough: 0.05 for ±5%
 */
public record StoppingRule(double precision) {
  public static final int FEWEST_ROUNDS = 5;
  public static final double REPORTED_ALPHA = 0.02;
  private static final double SETTLING_ALPHA = 0.01;

  public enum State {
    NARROW,
    /** Wider than asked, but its order is beyond doubt. */
    SETTLED,
    OPEN
  }

  /**
   * A ratio that decides a ranking.
   *
   * @param halfWidth infinite while it has no interval
   * @param roundsLacking about how many more would make an open one narrow
   */
  public record Ratio(State state, double halfWidth, long roundsLacking) {}

  public List<Ratio> judge(List<Rounds> rivals) {
    List<Rounds> ranking =
        rivals.stream()
            .sorted(Comparator.comparingDouble(rival -> rival.estimate().value()))
            .toList();
    int rounds = ranking.stream().mapToInt(rival -> rival.byRound().size()).min().orElse(0);

    Ratios reported = new Ratios(ranking, REPORTED_ALPHA);
    Ratios strict = new Ratios(ranking, settlingAlpha(rounds));
    List<Ratio> ratios = new ArrayList<>();
    for (int place = 1; place < ranking.size(); place++) {
      double halfWidth =
          reported
              .of(place, place - 1)
              .ratio()
              .interval()
              .map(Estimate.Interval::halfWidth)
              .orElse(Double.POSITIVE_INFINITY);
      boolean settled =
          strict
              .of(place, place - 1)
              .ratio()
              .interval()
              .filter(range -> range.low() > 1 + precision)
              .isPresent();
      boolean enough = rounds >= FEWEST_ROUNDS;
      State state =
          enough && halfWidth <= precision
              ? State.NARROW
              : enough && settled ? State.SETTLED : State.OPEN;
      double needed =
          rounds < 2 ? 0 : rounds * Math.pow(Math.log1p(halfWidth) / Math.log1p(precision), 2);
      ratios.add(
          new Ratio(
              state,
              halfWidth,
              state == State.OPEN
                  ? (long) Math.ceil(Math.max(needed, FEWEST_ROUNDS)) - rounds
                  : 0));
    }
    return ratios;
  }

  /** What one look may spend. The shares add up to 1 over all rounds from the fewest on. */
  static double settlingAlpha(int rounds) {
    return SETTLING_ALPHA * Math.min(1, FEWEST_ROUNDS / (rounds * (rounds + 1.0)));
  }
}
