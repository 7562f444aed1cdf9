package dev.kvbench.plan;

import dev.kvbench.answer.Analyses;
import dev.kvbench.comparison.Rivals;
import dev.kvbench.model.Limits;
import dev.kvbench.result.CellResult;
import dev.kvbench.result.Results;
import dev.kvbench.result.Warning;
import dev.kvbench.spec.Cell;
import dev.kvbench.spec.Effort;
import dev.kvbench.spec.SpeedModel;
import dev.kvbench.stats.StoppingRule;
import dev.kvbench.text.Counts;
import dev.kvbench.text.Durations;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.DoubleSupplier;

/**
 * Adds rounds to the rivals that the run's question has left open, until none is or the time is up.
 */
public final class PrecisionRounds implements Plan {
  /** The rounds that every cell gets. */
  public static final int FIRST = StoppingRule.FEWEST_ROUNDS;

  /**
   * Without a budget, this keeps a precision that the machine cannot give from running for ever.
   */
  static final int MOST_WITHOUT_BUDGET = 50;

  private final RunState state;
  private final Effort.Precision precision;
  private final DoubleSupplier clock;
  private final int unscored;

  /** Those that an extended run had. */
  private final int roundsBefore;

  private FixedRounds steps;
  private double start = Double.NaN;

  /** The estimated seconds of the steps that it has given out. */
  private double estimated;

  /**
   * Makes the plan for a new or a resumed run.
   *
   * @param unscored the rounds that follow this plan and take time too
   * @param clock the seconds of any budget that have been used
   */
  public PrecisionRounds(
      RunState state, Effort.Precision precision, int unscored, DoubleSupplier clock) {
    this.state = state;
    this.precision = precision;
    this.unscored = unscored;
    this.clock = clock;
    this.roundsBefore = state.results().run().extended() ? state.rounds() : 0;
    endAnswered(judge());
    this.steps = new FixedRounds(state);
  }

  @Override
  public Optional<Step> next(Consumer<String> onChange) {
    if (Double.isNaN(start)) {
      start = clock.getAsDouble();
    }
    Optional<Step> next = steps.next(onChange);
    if (next.isEmpty() && state.effort() instanceof Effort.Precision now && !now.ended()) {
      decide(onChange);
      next = steps.next(onChange);
    }
    next.ifPresent(step -> estimated += estimate(List.of(step)));
    return next;
  }

  private void decide(Consumer<String> onChange) {
    Map<Rivals, List<StoppingRule.Progress>> judged = judge();
    endAnswered(judged);
    List<StoppingRule.Progress> ratios = judged.values().stream().flatMap(List::stream).toList();
    List<StoppingRule.Progress> open = ratios.stream().filter(PrecisionRounds::isOpen).toList();
    int done = state.rounds();
    state.setRounds(done + 1);
    double nextRound = secondsOf(state.stepsLeft());
    String reached =
        "After %s, %s still open."
            .formatted(
                Counts.of(done, "round"),
                open.isEmpty()
                    ? "no ratio is"
                    : open.size()
                        + " of "
                        + Counts.of(ratios.size(), "ratio")
                        + (open.size() == 1 ? " is" : " are"));
    if (!open.isEmpty() && allows(done + 1, nextRound)) {
      steps = new FixedRounds(state);
      onChange.accept(reached + " Another round follows.");
      return;
    }
    state.setRounds(done);
    state.setEffort(new Effort.Precision(precision.percent(), true, precision.limit()));
    // A gate says itself what it could not decide.
    if (open.isEmpty() || state.experiment().request().gates()) {
      onChange.accept(reached);
    } else {
      String shortfall = reached + cost(open, nextRound);
      state.warn(List.of(new Warning(shortfall)));
      onChange.accept(shortfall);
    }
  }

  private Map<Rivals, List<StoppingRule.Progress>> judge() {
    return Analyses.progress(state.results(), rule());
  }

  /**
   * Cells that are measured together stop together, so that their rounds stay paired. Only one that
   * is clearly beaten stops before the others.
   */
  private void endAnswered(Map<Rivals, List<StoppingRule.Progress>> judged) {
    Results results = state.results();
    Set<Cell> open = new HashSet<>();
    Set<Cell> beaten = new HashSet<>();
    judged.forEach(
        (rivals, ratios) -> {
          if (ratios.stream().anyMatch(PrecisionRounds::isOpen)) {
            List<CellResult> behind = Analyses.beaten(results, rivals, rule());
            rivals
                .cells()
                .forEach(result -> (behind.contains(result) ? beaten : open).add(result.cell()));
          }
        });
    for (List<Cell> together : state.schedule().rivals()) {
      boolean goesOn = together.stream().anyMatch(cell -> servesAny(cell, open));
      state.limitRounds(
          together, goesOn ? Limits.ROUNDS : Math.max(FIRST, state.mostRoundsOf(together)));
      together.stream()
          .filter(cell -> servesAny(cell, beaten) && !servesAny(cell, open))
          .map(List::of)
          .forEach(alone -> state.limitRounds(alone, Math.max(FIRST, state.mostRoundsOf(alone))));
    }
  }

  private boolean servesAny(Cell cell, Set<Cell> cells) {
    return state.schedule().sharing().servedBy(cell).stream().anyMatch(cells::contains);
  }

  private StoppingRule rule() {
    return new StoppingRule(precision.percent() / 100);
  }

  private boolean allows(int rounds, double seconds) {
    return precision
        .budget()
        .map(
            budget ->
                rounds <= Limits.ROUNDS
                    && clock.getAsDouble() + seconds + secondsOf(state.schedule().steps(unscored))
                        <= budget.seconds())
        .orElse(rounds <= Math.min(Limits.ROUNDS, MOST_WITHOUT_BUDGET + roundsBefore));
  }

  /** The estimate, scaled by how long the steps so far took against theirs. */
  private double secondsOf(List<Step> planned) {
    return estimate(planned) * (estimated == 0 ? 1 : (clock.getAsDouble() - start) / estimated);
  }

  private double estimate(List<Step> planned) {
    return new TimeEstimates(state.experiment()).estimate(planned, SpeedModel.Guess.SLOW).toMillis()
        / 1e3;
  }

  private String cost(List<StoppingRule.Progress> open, double secondsEach) {
    long rounds = open.stream().mapToLong(StoppingRule.Progress::roundsLacking).max().orElse(0);
    double widest = open.stream().mapToDouble(StoppingRule.Progress::halfWidth).max().orElse(0);
    return " The widest of those is %s. Reaching --precision %s would take about %s more, or up to %s; give a %s--budget, or fewer stores."
        .formatted(
            widest < 1
                ? "within " + (long) Math.ceil(100 * widest) + "%"
                : "too wide to tell anything",
            precision,
            Counts.of(rounds, "round"),
            Durations.clock(Durations.ofSeconds(rounds * secondsEach)),
            precision.budget().isEmpty() ? "" : "larger ");
  }

  private static boolean isOpen(StoppingRule.Progress ratio) {
    return ratio.state() == StoppingRule.State.OPEN;
  }
}
