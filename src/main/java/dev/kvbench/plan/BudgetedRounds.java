package dev.kvbench.plan;

import com.google.common.primitives.Longs;
import dev.kvbench.model.Limits;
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

  /**
   * Makes the plan for a run that starts with its first round.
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
    } else if (steps.next(onChange).filter(step -> step.round() == round).isEmpty()
        && state.hasFigures()) {
      int rounds = roundsByClock(round, (now - start) / round, budget.seconds() - now, unscored);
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

  static int roundsByClock(int done, double secondsEach, double secondsLeft, int unscored) {
    long more = Math.round(secondsLeft / secondsEach) - unscored;
    return (int) Longs.constrainToRange(done + more, done, Limits.ROUNDS);
  }
}
