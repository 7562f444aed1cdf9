package dev.kvbench.report;

import static java.util.Objects.requireNonNull;

import dev.kvbench.result.Results;
import dev.kvbench.spec.Metric;
import dev.kvbench.stats.Comparison;
import dev.kvbench.stats.Groups;
import dev.kvbench.stats.Ratios;
import dev.kvbench.stats.Rounds;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The rivals of one comparison in order, and the ratio of each to any other. */
final class Standings {
  private final Metric metric;
  private final boolean ordered;
  private final List<Rival> rivals;
  private final List<Rival> measured;
  private final List<Rival> absent;
  private final boolean folds;
  private final @Nullable Ratios ratios;

  /** {@code comparable} is false where the work does not allow a ranking by this figure. */
  Standings(Results results, Metric metric, boolean comparable, List<Rival> rivals) {
    this.metric = metric;
    this.rivals = rivals;
    this.ordered = comparable && (results.ranks() || !PlotNames.isSpeed(metric));
    int sign = !ordered ? 0 : metric.higherIsBetter() ? -1 : 1;
    this.measured =
        rivals.stream()
            .filter(rival -> rival.figure().isPresent())
            .sorted(Comparator.comparingDouble(rival -> sign * rival.estimate().value()))
            .toList();
    this.absent = rivals.stream().filter(rival -> rival.figure().isEmpty()).toList();
    this.folds =
        ordered
            && Groups.of(rivals, rival -> rival.store().family()).size() > 1
            && Groups.of(rivals, Rival::id).size() == rivals.size();
    List<Rounds> costs = measured.stream().map(rival -> rival.figure().orElseThrow()).toList();
    boolean judged =
        ordered
            && (PlotNames.isSpeed(metric) || metric == Metric.DISK)
            && !costs.isEmpty()
            && costs.stream().allMatch(Rounds::positive);
    this.ratios =
        !judged
            ? null
            : new Ratios(
                metric.higherIsBetter() ? costs.stream().map(Rounds::inverse).toList() : costs,
                results.alpha());
  }

  Metric metric() {
    return metric;
  }

  /** Whether the best comes first. Else they are in the order of the run. */
  boolean ordered() {
    return ordered;
  }

  /** Whether there are ratios between them. */
  boolean judged() {
    return ratios != null;
  }

  /** Whether the stores of one family share a row. */
  boolean folds() {
    return folds;
  }

  /** False where the rivals are settings of one store. */
  boolean comparesStores() {
    return Groups.of(rivals, Rival::id).size() > 1;
  }

  /** Stores have the best first. Settings keep the study's order. */
  List<Rival> listed() {
    return comparesStores() ? bestFirst() : rivals;
  }

  /** Those without a figure come last. */
  List<Rival> bestFirst() {
    return Stream.concat(measured.stream(), absent.stream()).toList();
  }

  boolean isFirst(Rival rival) {
    return rival.equals(measured.get(0));
  }

  List<Rival> measured() {
    return measured;
  }

  List<Rival> absent() {
    return absent;
  }

  /** Those with a figure, as the rows of a chart have them. */
  List<List<Rival>> rows() {
    return Groups.of(measured, rival -> folds ? rival.store().family() : measured.indexOf(rival));
  }

  /** One's cost over another's, so that above 1 is always worse. */
  Comparison of(Rival one, Rival other) {
    return requireNonNull(ratios).of(measured.indexOf(one), measured.indexOf(other));
  }

  Comparison againstBest(Rival rival) {
    return of(rival, measured.get(0));
  }

  /** Whether the rounds show it to be behind the first. */
  boolean beaten(Rival rival) {
    return againstBest(rival).verdict() == Comparison.Verdict.SLOWER;
  }

  String figureOf(Rival rival) {
    return Formats.value(metric, rival.estimate().value());
  }
}
