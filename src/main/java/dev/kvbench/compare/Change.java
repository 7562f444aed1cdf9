package dev.kvbench.compare;

import dev.kvbench.stats.Estimate;
import dev.kvbench.stats.Welch;
import java.util.Optional;

/**
 * One figure in two runs.
 *
 * @param test empty where either side has but one round
 */
public record Change(Figure base, Figure next, Optional<Test> test) {
  /**
   * The result of the significance test.
   *
   * @param interval of the ratio, 95% for this figure alone
   * @param p after Holm's correction
   * @param smallestVisible the smallest slowdown, as a ratio, that this test would usually detect
   */
  public record Test(Estimate.Interval interval, double p, double smallestVisible) {}

  /** The new value over the old. */
  public double ratio() {
    return next.estimate().value() / base.estimate().value();
  }

  /** The ratio with its interval. */
  public Estimate estimate() {
    return new Estimate(ratio(), test.map(Test::interval));
  }

  /** The ratio, inverted where higher is better, so that above 1 is always worse. */
  public double cost() {
    return base.higherIsBetter() ? 1 / ratio() : ratio();
  }

  /** The worse end of its interval, as a cost. */
  double worstCost(Test known) {
    return base.higherIsBetter() ? 1 / known.interval().low() : known.interval().high();
  }

  public boolean significant() {
    return test.filter(known -> known.p() < Welch.ALPHA).isPresent();
  }
}
