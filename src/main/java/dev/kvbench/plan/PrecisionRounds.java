package dev.kvbench.plan;

import com.google.common.collect.HashMultiset;
import com.google.common.collect.Lists;
import com.google.common.collect.Multiset;
import dev.kvbench.model.Limits;
import dev.kvbench.result.BaselineChange;
import dev.kvbench.result.BaselineComparison;
import dev.kvbench.result.Results;
import dev.kvbench.result.Rivals;
import dev.kvbench.spec.Budget;
import dev.kvbench.spec.Cell;
import dev.kvbench.spec.SpeedModel;
import dev.kvbench.stats.StoppingRule;
import dev.kvbench.text.Counts;
import dev.kvbench.text.Durations;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.DoubleSupplier;

/** Adds rounds to the rivals whose ranking is still open, until none is or the time is up. */
public final class PrecisionRounds implements Plan {
  /** The rounds that every cell gets. */
  public static final int FIRST = StoppingRule.FEWEST_ROUNDS;

  /**
   * Without a budget, this keeps a precision that the machine cannot give from running for ever.
   */
  static final int MOST_WITHOUT_BUDGET = 50;

  private final RunState state;
  private final StoppingRule rule;
  private final DoubleSupplier clock;
  private final int unscored;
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
  public PrecisionRounds(RunState state, int unscored, DoubleSupplier clock) {
    this.state = state;
    this.rule = new StoppingRule(state.precision().percent() / 100);
    this.unscored = unscored;
    this.clock = clock;
    endAnswered(judge());
    this.steps = new FixedRounds(state);
  }

  @Override
  public Optional<Step> next(Consumer<String> onChange) {
    if (Double.isNaN(start)) {
      start = clock.getAsDouble();
    }
    Optional<Step> next = steps.next(onChange);
    if (next.isEmpty() && !state.precision().ended()) {
      decide(onChange);
      next = steps.next(onChange);
    }
    next.ifPresent(step -> estimated += estimate(List.of(step)));
    return next;
  }

  private void decide(Consumer<String> onChange) {
    Map<Rivals, List<StoppingRule.Ratio>> judged = judge();
    endAnswered(judged);
    List<StoppingRule.Ratio> ratios = judged.values().stream().flatMap(List::stream).toList();
    List<StoppingRule.Ratio> open = ratios.stream().filter(PrecisionRounds::isOpen).toList();
    int done = state.rounds();
    state.setRounds(done + 1);
    double nextRound = secondsOf(state.stepsLeft());
    String reached = reached(ratios, done);
    if (!open.isEmpty() && allows(done + 1, nextRound)) {
      steps = new FixedRounds(state);
      onChange.accept(reached + " Another round follows.");
      return;
    }
    state.setRounds(done);
    state.endPrecision();
    // A gate says itself what it could not decide.
    if (open.isEmpty() || gates()) {
      onChange.accept(reached);
    } else {
      String shortfall = reached + cost(open, nextRound);
      state.warn(List.of(shortfall));
      onChange.accept(shortfall);
    }
  }

  /** The deciding ratios of each chart: by its main figure or, in a gate, against the baseline. */
  private Map<Rivals, List<StoppingRule.Ratio>> judge() {
    Results results = state.results();
    Map<Rivals, List<StoppingRule.Ratio>> judged = new LinkedHashMap<>();
    if (gates()) {
      for (BaselineChange change :
          BaselineComparison.of(results).map(BaselineComparison::changes).orElse(List.of())) {
        change
            .judgement()
            .ifPresent(
                known ->
                    judged
                        .computeIfAbsent(change.rivals(), any -> new ArrayList<>())
                        .add(known.progress(rule.precision())));
      }
      return judged;
    }
    for (Rivals rivals : Rivals.in(results)) {
      judged.put(
          rivals, rule.judge(List.copyOf(rivals.rounds(rivals.metrics(results).get(0)).values())));
    }
    return judged;
  }

  /** Cells that are measured together stop together, so that their rounds stay paired. */
  private void endAnswered(Map<Rivals, List<StoppingRule.Ratio>> judged) {
    Set<Cell> open = new HashSet<>();
    judged.forEach(
        (rivals, ratios) -> {
          if (ratios.stream().anyMatch(PrecisionRounds::isOpen)) {
            rivals.cells().forEach(result -> open.add(result.cell()));
          }
        });
    for (List<Cell> together : state.schedule().rivals()) {
      boolean goesOn =
          together.stream()
              .flatMap(cell -> state.schedule().sharing().servedBy(cell).stream())
              .anyMatch(open::contains);
      state.limitRounds(
          together, goesOn ? Limits.ROUNDS : Math.max(FIRST, state.mostRoundsOf(together)));
    }
  }

  private boolean allows(int rounds, double seconds) {
    Budget budget = state.experiment().request().budget();
    if (budget == null) {
      return rounds <= MOST_WITHOUT_BUDGET;
    }
    double after = secondsOf(state.schedule().steps(unscored));
    return rounds <= Limits.ROUNDS && clock.getAsDouble() + seconds + after <= budget.seconds();
  }

  /** The estimate, scaled by how long the steps so far took against theirs. */
  private double secondsOf(List<Step> planned) {
    return estimate(planned) * (estimated == 0 ? 1 : (clock.getAsDouble() - start) / estimated);
  }

  private double estimate(List<Step> planned) {
    return new TimeEstimates(state.experiment()).estimate(planned, SpeedModel.Guess.SLOW).toMillis()
        / 1e3;
  }

  private String reached(List<StoppingRule.Ratio> ratios, int rounds) {
    Multiset<StoppingRule.State> states =
        HashMultiset.create(Lists.transform(ratios, StoppingRule.Ratio::state));
    if (gates()) {
      return "After %s, %s of %s against the baseline %s still open."
          .formatted(
              Counts.of(rounds, "round"),
              states.count(StoppingRule.State.OPEN),
              Counts.of(ratios.size(), "figure"),
              states.count(StoppingRule.State.OPEN) == 1 ? "is" : "are");
    }
    return "After %s, of the ratios that decide a ranking, %s within %s, %s wider but clearly settled, and %s open."
        .formatted(
            Counts.of(rounds, "round"),
            are(states.count(StoppingRule.State.NARROW)),
            state.precision(),
            are(states.count(StoppingRule.State.SETTLED)),
            are(states.count(StoppingRule.State.OPEN)));
  }

  private String cost(List<StoppingRule.Ratio> open, double secondsEach) {
    long rounds = open.stream().mapToLong(StoppingRule.Ratio::roundsLacking).max().orElse(0);
    double widest = open.stream().mapToDouble(StoppingRule.Ratio::halfWidth).max().orElse(0);
    return " The widest of those is %s. Reaching --precision %s would take about %s more, or up to %s; give a %s--budget, or fewer stores."
        .formatted(
            widest < 1
                ? "within " + (long) Math.ceil(100 * widest) + "%"
                : "too wide to tell anything",
            state.precision(),
            Counts.of(rounds, "round"),
            Durations.clock(Durations.ofSeconds(rounds * secondsEach)),
            state.experiment().request().budget() == null ? "" : "larger ");
  }

  private boolean gates() {
    return state.experiment().request().gates();
  }

  private static String are(int count) {
    return count + (count == 1 ? " is" : " are");
  }

  private static boolean isOpen(StoppingRule.Ratio ratio) {
    return ratio.state() == StoppingRule.State.OPEN;
  }
}
