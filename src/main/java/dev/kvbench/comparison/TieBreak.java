package dev.kvbench.comparison;

import dev.kvbench.result.CellResult;
import dev.kvbench.result.Results;
import dev.kvbench.spec.Action;
import dev.kvbench.spec.Metric;
import dev.kvbench.spec.Slice;
import dev.kvbench.stats.Change;
import dev.kvbench.stats.Difference;
import dev.kvbench.stats.Groups;
import dev.kvbench.stats.Rounds;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/** What separates rivals that are equally good by the figure that ranks them. */
public record TieBreak<T>(List<Advantage<T>> advantages) {
  /** A smaller difference in a lesser figure is no reason for a choice. */
  private static final double LEAST = 1.2;

  /**
   * By this figure, one rival is clearly ahead of all the others, of which {@code next} is best.
   */
  public record Advantage<T>(Metric metric, T ahead, T next, double ratio) {}

  /** {@code cellsOf} gives the cells that a rival's main figure is made of. */
  public static <T> TieBreak<T> among(
      Results results, List<T> tied, Function<T, List<CellResult>> cellsOf, List<Metric> metrics) {
    return new TieBreak<>(
        metrics.stream()
            .map(
                metric ->
                    new Comparison<>(
                        Comparison.Axis.STORE,
                        metric,
                        results.alpha(),
                        tied,
                        rival -> figureOf(cellsOf.apply(rival), metric)))
            .filter(comparison -> tied.size() > 1 && comparison.entries().size() == tied.size())
            .flatMap(comparison -> advantageIn(comparison).stream())
            .toList());
  }

  /** The figures that break a tie in this one. */
  public static List<Metric> metricsAfter(Metric main) {
    return main == Metric.DISK
        ? List.of()
        : main == Metric.CPU ? List.of(Metric.DISK) : List.of(Metric.CPU, Metric.DISK);
  }

  /** The rival that has every advantage, if there is any. */
  public Optional<T> winner() {
    return advantages.stream()
        .findFirst()
        .map(Advantage::ahead)
        .filter(any -> Groups.of(advantages, Advantage::ahead).size() == 1);
  }

  private static <T> Optional<Advantage<T>> advantageIn(Comparison<T> comparison) {
    T best = comparison.bestFirst().get(0);
    T next = comparison.bestFirst().get(1);
    Change change = comparison.against(next, best);
    boolean clear =
        change.tested()
            ? change.difference() == Difference.WORSE
            : comparison.metric() == Metric.DISK;
    return Optional.of(new Advantage<>(comparison.metric(), best, next, change.cost().value()))
        .filter(advantage -> clear && advantage.ratio >= LEAST);
  }

  private static Optional<Rounds> figureOf(List<CellResult> cells, Metric metric) {
    return cells.stream()
        .filter(result -> metric == Metric.DISK ? storedTheSame(result) : cells.size() == 1)
        // Each store ends a search at a rate of its own.
        .filter(result -> !result.cell().workload().procedure().searches())
        .flatMap(result -> result.ranked(Slice.WHOLE, metric).stream())
        .findFirst();
  }

  /** With no rate set, a faster store inserts more. */
  private static boolean storedTheSame(CellResult result) {
    return result
        .cell()
        .traffic()
        .filter(traffic -> traffic.rate() == 0 && traffic.mix().has(Action.INSERT))
        .isEmpty();
  }
}
