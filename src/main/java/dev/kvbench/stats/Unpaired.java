package dev.kvbench.stats;

import com.google.common.math.Stats;
import java.util.stream.Stream;

/**
 * Estimates a change between two runs by Welch's method. Their rounds need not be equally noisy.
 */
public final class Unpaired {
  /** A standard error below this is only the rounding of equal values, such as sizes. */
  private static final double ROUNDING = 1e-12;

  private static final double MANY_ROUNDS = 1_000;

  private Unpaired() {}

  /** It is tested if each side has two rounds. */
  public static Change of(Rounds base, Rounds next) {
    Stats before = base.logs();
    Stats after = next.logs();
    double cost = StrictMath.exp(after.mean() - before.mean());
    if (before.count() < 2 || after.count() < 2) {
      return Change.untested(cost);
    }
    double a = before.sampleVariance() / before.count();
    double b = after.sampleVariance() / after.count();
    return Math.sqrt(a + b) < ROUNDING
        ? change(cost, ROUNDING, MANY_ROUNDS)
        : change(
            cost,
            Math.sqrt(a + b),
            (a + b) * (a + b) / (a * a / (before.count() - 1) + b * b / (after.count() - 1)));
  }

  /**
   * The same from 95% intervals, whose rounds are not known. Their margins are taken as those of
   * very many rounds, which overstates the error of few.
   */
  public static Change of(Estimate base, Estimate next) {
    double cost = next.value() / base.value();
    if (Stream.of(base, next)
        .anyMatch(
            side ->
                side.interval().isEmpty() || !(side.low() > 0 && Double.isFinite(side.high())))) {
      return Change.untested(cost);
    }
    double margin =
        Math.hypot(Math.log(base.high() / base.low()), Math.log(next.high() / next.low())) / 2;
    return change(
        cost, Math.max(ROUNDING, margin / Change.t(MANY_ROUNDS, Change.ALPHA)), MANY_ROUNDS);
  }

  private static Change change(double cost, double error, double freedom) {
    return Change.of(cost, error, freedom, Change.t(freedom, Change.ALPHA));
  }
}
