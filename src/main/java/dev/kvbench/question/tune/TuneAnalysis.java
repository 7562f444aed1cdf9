package dev.kvbench.question.tune;

import static java.util.Objects.requireNonNull;

import dev.kvbench.comparison.Direction;
import dev.kvbench.comparison.Gate;
import dev.kvbench.question.Analysis;
import dev.kvbench.question.level.ServiceVerdicts;
import dev.kvbench.result.CellResult;
import dev.kvbench.result.Results;
import dev.kvbench.spec.Goal;
import dev.kvbench.spec.Question;
import dev.kvbench.spec.Slice;
import dev.kvbench.spec.Tuning;
import dev.kvbench.stats.Difference;
import dev.kvbench.stats.Paired;
import dev.kvbench.stats.Rounds;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;

/**
 * Judges the leader of a search on fresh samples. The search's own figures chose it, so they
 * flatter it.
 */
public final class TuneAnalysis implements Analysis<Question.Tune> {
  /** A change in the search counts if it is over 5%, and this many standard errors from none. */
  private static final double ERRORS = 3;

  private static final double LEAST = Math.log(1.05);

  @Override
  public Class<Question.Tune> type() {
    return Question.Tune.class;
  }

  @Override
  public TuneAnswer answer(Question.Tune question, Results results) {
    Map<Boolean, List<CellResult>> isDefault =
        results.cells().stream()
            .collect(Collectors.partitioningBy(result -> result.store().equals(question.store())));
    List<CellResult> defaults = requireNonNull(isDefault.get(true));
    List<CellResult> tuned = requireNonNull(isDefault.get(false));
    Goal goal = question.search().goal();
    return new TuneAnswer(
        question,
        defaults,
        tuned,
        costOf(defaults, goal)
            .flatMap(base -> costOf(tuned, goal).map(own -> Paired.of(base, own, results.alpha()))),
        Gate.withinRun(results, Question.Gate.USUAL_PERCENT),
        results.complete());
  }

  /** The cost of one store's cells in each round: the sum of their times, or of their sizes. */
  public static Optional<Rounds> costOf(List<CellResult> cells, Goal goal) {
    // What a store cannot do, it cannot do with any options.
    List<Optional<Rounds>> costs =
        cells.stream()
            .filter(result -> !result.unsupported())
            .flatMap(
                result ->
                    goal
                        .metricOf(result.cell().workload())
                        .map(
                            metric ->
                                result
                                    .ranked(Slice.WHOLE, metric)
                                    .filter(Rounds::positive)
                                    .map(Direction.of(metric)::costOf))
                        .stream())
            .toList();
    return costs.contains(Optional.<Rounds>empty())
        ? Optional.empty()
        : costs.stream().flatMap(Optional::stream).reduce(Rounds::plus);
  }

  /** Why a candidate's memory does not count, by one round of the search; empty if it does. */
  public static Optional<String> whyUnfit(List<CellResult> cells) {
    List<CellResult> measured = cells.stream().filter(CellResult::ok).toList();
    return measured.stream().anyMatch(ServiceVerdicts::missesOnAverage)
        ? Optional.of("it missed the rate or a limit on latency")
        : Optional.of("its memory did not level off")
            .filter(why -> !measured.stream().allMatch(ServiceVerdicts::levelled));
  }

  /** What the search alone suggests of one candidate; empty if it had too few samples to tell. */
  public static Optional<Difference> hintOn(Tuning.Trial trial, Tuning search) {
    double effect = Math.log(trial.cost());
    double error = search.noise() * Math.sqrt(2.0 / trial.samples());
    return Optional.of(
            Math.abs(effect) < Math.max(LEAST, ERRORS * error)
                ? Difference.INCONCLUSIVE
                : effect < 0 ? Difference.BETTER : Difference.WORSE)
        .filter(any -> search.noise() > 0 || search.goal() == Goal.DISK);
  }
}
