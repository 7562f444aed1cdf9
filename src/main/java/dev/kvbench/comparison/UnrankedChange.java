package dev.kvbench.comparison;

import dev.kvbench.result.CellResult;
import dev.kvbench.result.Results;
import dev.kvbench.spec.Metric;
import dev.kvbench.spec.Slice;
import dev.kvbench.stats.Change;
import dev.kvbench.stats.Groups;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/**
 * A figure that doubled or halved against a baseline or an older version, and that no verdict
 * covers.
 */
public record UnrankedChange(Metric metric, CellResult before, CellResult after, double ratio) {
  private static final double LEAST = 2;

  /** For each such figure its largest change, with those for the worse first. */
  public static List<UnrankedChange> in(Results results) {
    List<Rivals> all =
        Stream.concat(
                Rivals.ofBaseline(results).stream()
                    .map(rivals -> new Rivals(Comparison.Axis.SETTING, rivals.cells())),
                results.run().versions().stream()
                    .flatMap(series -> Rivals.ofVersions(results, series).stream()))
            .toList();
    List<UnrankedChange> found = new ArrayList<>();
    for (Rivals rivals : results.isBenchmark() ? all : List.<Rivals>of()) {
      Stream.of(Metric.FILES, Metric.RSS, Metric.CPU, Metric.WRITTEN, Metric.DISK)
          .filter(metric -> !rivals.metrics(results).contains(metric))
          .forEach(metric -> found.addAll(in(rivals.by(Slice.WHOLE, metric, results.alpha()))));
    }
    found.removeIf(UnrankedChange::followsTheTime);
    found.sort(
        Comparator.comparing((UnrankedChange change) -> change.ratio < 1)
            .thenComparingDouble(change -> -Math.abs(Math.log(change.ratio))));
    return Groups.firsts(found, UnrankedChange::metric);
  }

  private static List<UnrankedChange> in(Comparison<CellResult> comparison) {
    return comparison.followers().stream()
        .filter(result -> isLarge(comparison.changeOf(result)))
        .map(
            result ->
                new UnrankedChange(
                    comparison.metric(),
                    comparison.referenceOf(result),
                    result,
                    comparison.changeOf(result).cost().value()))
        .toList();
  }

  /** CPU use that changed along with the time is no news. */
  private boolean followsTheTime() {
    return metric == Metric.CPU
        && before.has(Slice.WHOLE, Metric.TIME)
        && after.has(Slice.WHOLE, Metric.TIME)
        && Math.abs(Math.log(ratio * before.mean(Metric.TIME) / after.mean(Metric.TIME)))
            < Math.log(LEAST);
  }

  /** A count that is the same in every round has no interval. */
  private static boolean isLarge(Change change) {
    return Math.abs(Math.log(change.cost().value())) >= Math.log(LEAST)
        && (!change.tested() || change.difference().isClear());
  }
}
