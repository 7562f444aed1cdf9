package dev.kvbench.stats;

/**
 * Judges one change against a threshold.
 *
 * <p>It passes if its interval lies below the threshold. It fails if its estimate lies above the
 * threshold, and its interval above half of it. Asking for the whole threshold there would miss
 * most real regressions in few rounds, and asking for no change would fail many that are within it.
 *
 * @param threshold 0.05 for 5%
 * @param changes how many the gate judges. They share its chance of a false alarm.
 */
public record GateRule(double threshold, int changes) {
  /** An interval at this level reaches as far as a change must, to be found four times in five. */
  private static final double POWER_ALPHA = 0.4;

  public Verdict judge(Change change) {
    if (!change.tested()) {
      return Verdict.INCONCLUSIVE;
    }
    if (change.cost().high() <= 1 + threshold) {
      return Verdict.PASSED;
    }
    return change.cost().value() > 1 + threshold
            && corrected(change).cost().low() > 1 + threshold / 2
        ? Verdict.FAILED
        : Verdict.INCONCLUSIVE;
  }

  /** Whether the whole of its interval lies above the threshold. */
  public boolean isBeyond(Change change) {
    return change.tested() && change.cost().low() > 1 + threshold;
  }

  /** The change with an interval that allows for the others, and is no narrower than its own. */
  public Change corrected(Change change) {
    Change shared = change.at(Change.alphaOfEach(Change.ALPHA, changes));
    return shared.halfWidth() > change.halfWidth() ? shared : change;
  }

  /** Whether its verdict is safe although the rounds were looked at again and again. */
  public boolean isSettled(Change change, int rounds) {
    Change strict = change.at(StoppingRule.settlingAlpha(rounds));
    return judge(strict) == Verdict.PASSED || (judge(strict) == Verdict.FAILED && isBeyond(change));
  }

  /**
   * The smallest increase that would usually be told from no change; infinite without an interval.
   */
  public double smallestDetectable(Change change) {
    return (1 + corrected(change).halfWidth()) * (1 + change.at(POWER_ALPHA).halfWidth()) - 1;
  }
}
