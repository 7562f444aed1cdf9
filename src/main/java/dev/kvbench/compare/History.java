package dev.kvbench.compare;

import dev.kvbench.comparison.Figure;
import dev.kvbench.comparison.FigurePair;
import dev.kvbench.comparison.Gate;
import dev.kvbench.comparison.RatioRow;
import dev.kvbench.model.BadInputException;
import dev.kvbench.question.gate.GateAnswer;
import dev.kvbench.spec.Question;
import dev.kvbench.stats.Change;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Runs in order. The last is judged against the first; any between are only drawn. */
public record History(List<Snapshot> snapshots) {
  public Snapshot base() {
    return snapshots.get(0);
  }

  public Snapshot last() {
    return snapshots.get(snapshots.size() - 1);
  }

  /** Whether either end is a smoketest, whose times are noise. */
  public boolean smoketest() {
    return base().smoketest() || last().smoketest();
  }

  /** Without a threshold it has the verdict of the usual one, which decides nothing. */
  public GateAnswer judge(Optional<Double> percent) {
    List<FigurePair> pairs = pairs();
    percent.ifPresent(any -> refuseWhatCannotFail(pairs));
    return new GateAnswer(
        Gate.betweenRuns(pairs, percent.orElse(Question.Gate.USUAL_PERCENT)),
        percent.isPresent(),
        smoketest()
            ? Optional.of(GateAnswer.Obstacle.SMOKETEST)
            : !last().complete()
                ? Optional.of(GateAnswer.Obstacle.NEW_UNFINISHED)
                : Optional.of(GateAnswer.Obstacle.BASE_UNFINISHED)
                    .filter(any -> !base().complete()));
  }

  /** The figures of the last run that the base has no cell for. */
  public List<Figure> added() {
    Set<Object> known = base().byKey().keySet();
    return last().figures().stream().filter(figure -> !known.contains(figure.key())).toList();
  }

  /**
   * The traits that are not the same in all that state them. A JMH file states JVM options only if
   * it has any.
   */
  public List<String> differences() {
    return snapshots.stream()
        .flatMap(snapshot -> snapshot.traits().keySet().stream())
        .distinct()
        .filter(
            trait ->
                snapshots.stream()
                            .flatMap(one -> Stream.ofNullable(one.traits().get(trait)))
                            .distinct()
                            .count()
                        > 1
                    || (trait.equals("JVM options")
                        && !snapshots.stream().allMatch(one -> one.traits().containsKey(trait))))
        .toList();
  }

  /** One for each figure of the base, except those that both runs report as unsupported. */
  private List<FigurePair> pairs() {
    Map<Object, Figure> later = last().byKey();
    return base().figures().stream()
        .map(base -> pairOf(base, Optional.ofNullable(later.get(base.key()))))
        .filter(
            pair ->
                !(pair.base().unsupported() && pair.next().filter(Figure::unsupported).isPresent()))
        .toList();
  }

  private FigurePair pairOf(Figure base, Optional<Figure> next) {
    return new FigurePair(
        base,
        next,
        RatioRow.of(base.row(), base.metric(), base.storeId(), base.storeId()),
        next.filter(own -> base.usable() && own.usable())
            .map(base::unpairedChangeTo)
            .map(change -> smoketest() ? Change.untested(change.cost().value()) : change));
  }

  private void refuseWhatCannotFail(List<FigurePair> pairs) {
    if (smoketest()) {
      throw new BadInputException(
          "%s is a smoketest, whose times are noise; gate on benchmarks"
              .formatted((base().smoketest() ? base() : last()).name()));
    }
    List<Change> changes = pairs.stream().flatMap(pair -> pair.change().stream()).toList();
    if (last().complete()
        && pairs.stream().noneMatch(pair -> pair.next().isPresent() && pair.missing())
        && changes.stream().noneMatch(Change::tested)) {
      throw new BadInputException(
          changes.isEmpty()
              ? "the two have no figure in common to gate on; run both with the same flags and --entries"
              : "there are too few rounds to see a change of any size; run both with --rounds 5 or more (in JMH, -f 5)");
    }
  }
}
