package dev.kvbench.report.words;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Lists;
import dev.kvbench.comparison.Comparison;
import dev.kvbench.comparison.Direction;
import dev.kvbench.comparison.Lead;
import dev.kvbench.result.Results;
import dev.kvbench.spec.Metric;
import dev.kvbench.stats.Change;
import dev.kvbench.stats.Difference;
import dev.kvbench.stats.Groups;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The rivals of one comparison in order, and the ratio of each to any other. */
public final class Standings {
  private final Metric metric;
  private final boolean ordered;
  private final List<Rival> rivals;
  private final List<Rival> measured;
  private final List<Rival> absent;
  private final boolean groupsFamilies;
  private final double alpha;
  private final @Nullable Comparison<Rival> comparison;

  /** {@code comparable} is false where the work does not allow a ranking by this figure. */
  public Standings(Results results, Metric metric, boolean comparable, List<Rival> rivals) {
    this.metric = metric;
    this.rivals = rivals;
    this.ordered = comparable && (results.isBenchmark() || !PlotNames.isSpeed(metric));
    this.alpha = results.alpha();

    this.measured =
        rivals.stream()
            .filter(rival -> rival.figure().isPresent())
            .sorted(
                Comparator.comparing(
                    rival -> ordered ? rival.estimate().value() : 0,
                    Direction.of(metric).bestFirst()))
            .toList();
    this.absent = rivals.stream().filter(rival -> rival.figure().isEmpty()).toList();
    this.groupsFamilies = ordered && Lead.groupsFamilies(Lists.transform(rivals, Rival::store));
    boolean judged =
        ordered
            && (PlotNames.isSpeed(metric) || metric == Metric.DISK)
            && !measured.isEmpty()
            && measured.stream().allMatch(rival -> rival.figure().orElseThrow().positive());
    this.comparison =
        judged
            ? new Comparison<>(Comparison.Axis.STORE, metric, alpha, measured, Rival::figure)
            : null;
  }

  /** What the intervals of its ratios are called. */
  public String intervalName() {
    return Formats.intervalName(alpha);
  }

  public Metric metric() {
    return metric;
  }

  /** Whether the best comes first. Else they are in the order of the run. */
  public boolean ordered() {
    return ordered;
  }

  /** Whether there are ratios between them. */
  public boolean judged() {
    return comparison != null;
  }

  /** Whether the stores of one family share a row. */
  public boolean groupsFamilies() {
    return groupsFamilies;
  }

  /** False where the rivals are settings of one store. */
  boolean comparesStores() {
    return Groups.of(rivals, Rival::id).size() > 1;
  }

  /** Stores have the best first. Settings keep the study's order. */
  public List<Rival> listed() {
    return comparesStores() ? bestFirst() : rivals;
  }

  /** Those without a figure come last. */
  public List<Rival> bestFirst() {
    return Stream.concat(measured.stream(), absent.stream()).toList();
  }

  public boolean isFirst(Rival rival) {
    return rival.equals(measured.get(0));
  }

  public List<Rival> measured() {
    return measured;
  }

  List<Rival> absent() {
    return absent;
  }

  /** Those with a figure, as the rows of a chart have them. */
  public List<List<Rival>> rows() {
    return Groups.of(
        measured, rival -> groupsFamilies ? rival.store().family() : measured.indexOf(rival));
  }

  public Comparison<Rival> comparison() {
    return requireNonNull(comparison);
  }

  /** Empty unless there are ratios between them. */
  Optional<Lead<Rival>> lead() {
    return Optional.ofNullable(comparison).map(known -> Lead.of(known, rows()));
  }

  /** The ids of the stores that a sentence on the lead rests on. */
  public List<String> named() {
    return lead()
        .map(
            lead ->
                Stream.of(
                        lead.leaders().stream(),
                        lead.doubtful().stream().limit(1),
                        lead.beaten().stream().limit(1))
                    .flatMap(Function.identity())
                    .map(row -> row.get(0))
                    .toList())
        .orElse(measured)
        .stream()
        .map(Rival::id)
        .toList();
  }

  public Change againstBest(Rival rival) {
    return comparison().against(rival, measured.get(0));
  }

  /** Whether the rounds show it to be behind the first. */
  public boolean beaten(Rival rival) {
    return againstBest(rival).difference() == Difference.WORSE;
  }

  public String figureOf(Rival rival) {
    return Formats.value(metric, rival.estimate().value());
  }
}
