package dev.kvbench.stats;

/**
 * Decides from the rounds so far whether a change needs more.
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
    /** Wider than asked, but what it decides is beyond doubt. */
    SETTLED,
    OPEN
  }

  /**
   * How far one change is from being known well enough.
   *
   * @param halfWidth infinite while it has no interval
   * @param roundsLacking about how many more would make an open one narrow
   */
  public record Progress(State state, double halfWidth, long roundsLacking) {}

  public Progress judge(Change change, int rounds, boolean settled) {
    double halfWidth = change.halfWidth();
    boolean enough = rounds >= FEWEST_ROUNDS;
    State state =
        enough && halfWidth <= precision
            ? State.NARROW
            : enough && settled ? State.SETTLED : State.OPEN;
    double needed =
        change.tested() ? rounds * Math.pow(Math.log1p(halfWidth) / Math.log1p(precision), 2) : 0;
    return new Progress(
        state,
        halfWidth,
        state == State.OPEN ? (long) Math.ceil(Math.max(needed, FEWEST_ROUNDS)) - rounds : 0);
  }

  /** For one of so many rivals of a leader. It is settled once it is clearly behind. */
  public Progress behindLeader(Change change, int rounds, int rivals) {
    return judge(change, rounds, isBeaten(change, rounds, rivals));
  }

  public boolean isBeaten(Change change, int rounds, int rivals) {
    return rounds >= FEWEST_ROUNDS
        && change.at(Change.alphaOfEach(settlingAlpha(rounds), rivals)).cost().low()
            > 1 + precision;
  }

  /** What one look may spend. The shares add up to 1 over all rounds from the fewest on. */
  static double settlingAlpha(int rounds) {
    return SETTLING_ALPHA * Math.min(1, FEWEST_ROUNDS / (rounds * (rounds + 1.0)));
  }
}
