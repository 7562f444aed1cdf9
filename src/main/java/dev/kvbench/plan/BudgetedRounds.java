package dev.kvbench.plan;

import com.google.common.primitives.Longs;
import dev.kvbench.model.Limits;
import dev.kvbench.result.Results;
import dev.kvbench.spec.Effort.Budget;
import dev.kvbench.text.Counts;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.DoubleSupplier;

/**
 * After each round, sets the number of rounds that ends nearest to the budget. It reads no figure.
 */
public final class BudgetedRounds implements Plan {
  private final RunState state;
  private final Budget budget;
  private final int unscored;
  private final DoubleSupplier clock;
  private FixedRounds steps;
  private double start;
  private int round;

  /** The rounds that an extended run had, and that the clock has not timed. */
  private int earlier;

  /**
   * Makes the plan for a new run, or for one that is extended.
   *
   * @param unscored the rounds that follow this plan and take time too
   * @param clock the seconds of the budget that have been used
   */
  public BudgetedRounds(RunState state, Budget budget, int unscored, DoubleSupplier clock) {
    this.state = state;
    this.budget = budget;
    this.unscored = unscored;
    this.clock = clock;
    this.steps = new FixedRounds(state);
  }

  @Override
  public Optional<Step> next(Consumer<String> onChange) {
    double now = clock.getAsDouble();
    if (round == 0) {
      start = now;
      earlier = steps.next(onChange).map(step -> step.round() - 1).orElse(0);
    } else if (steps.next(onChange).filter(step -> step.round() == round).isEmpty()
        && state.hasFigures()) {
      int rounds =
          roundsByClock(round, (now - start) / (round - earlier), budget.seconds() - now, unscored);
      if (rounds != state.rounds()) {
        state.setRounds(rounds);
        steps = new FixedRounds(state);
        onChange.accept(
            "By the clock, --budget %s now comes to %s."
                .formatted(budget, Counts.of(rounds, "round")));
      }
    }
    Optional<Step> next = steps.next(onChange);
    next.ifPresent(step -> round = step.round());
    return next;
  }

  /** The rounds to begin with, for a saved run that gets a larger budget. It adds at least one. */
  public static int extended(Results saved, Budget budget) {
    double added = budget.seconds() - saved.run().effort().budget().orElseThrow().seconds();
    double each = saved.secondsOfARound();
    return roundsByClock(
        Math.min(Limits.ROUNDS, saved.run().rounds() + 1), each > 0 ? each : added, added, 1);
  }

  static int roundsByClock(int done, double secondsEach, double secondsLeft, int unscored) {
    long more = Math.round(secondsLeft / secondsEach) - unscored;
    return (int) Longs.constrainToRange(done + more, done, Limits.ROUNDS);
  }
}
