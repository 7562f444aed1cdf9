package dev.kvbench.accuracy;

import com.google.common.collect.Lists;
import com.google.common.math.Quantiles;
import dev.kvbench.comparison.Comparison;
import dev.kvbench.comparison.Rivals;
import dev.kvbench.result.CellResult;
import dev.kvbench.result.Results;
import dev.kvbench.result.ResultsFile;
import dev.kvbench.spec.Cell;
import dev.kvbench.stats.Change;
import dev.kvbench.stats.Difference;
import dev.kvbench.stats.Estimate;
import dev.kvbench.stats.Groups;
import java.nio.file.Path;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;

/** Says how narrow the ratios of a run's folder are and, given two, how well they agree. */
public final class Repeatability {
  private Repeatability() {}

  public static void main(String[] folders) {
    List<Map<List<Cell>, Change>> runs = Stream.of(folders).map(Repeatability::ratiosIn).toList();
    for (Map<List<Cell>, Change> run : runs) {
      List<List<Cell>> pairs = List.copyOf(run.keySet());
      Groups.of(pairs, pair -> pair.get(0).operation())
          .forEach(
              own -> printWidths(own.get(0).get(0).operation(), Lists.transform(own, run::get)));
      printWidths("all", List.copyOf(run.values()));
    }
    if (runs.size() == 2) {
      printAgreement(runs.get(0), runs.get(1));
    }
  }

  private static void printWidths(Object name, List<Change> ratios) {
    List<Double> widths = Lists.transform(ratios, ratio -> 100 * intervalOf(ratio).halfWidth());
    System.out.printf(
        Locale.ROOT,
        "%s: %d ratios, median +-%.1f%%, widest +-%.1f%%, %d inconclusive%n",
        name,
        ratios.size(),
        Quantiles.median().compute(widths),
        Collections.max(widths),
        ratios.stream().filter(ratio -> ratio.difference() == Difference.INCONCLUSIVE).count());
  }

  private static void printAgreement(Map<List<Cell>, Change> one, Map<List<Cell>, Change> other) {
    int overlapping = 0;
    int inside = 0;
    int reversed = 0;
    for (List<Cell> pair : one.keySet()) {
      Estimate.Interval first = intervalOf(one.get(pair));
      Estimate.Interval second = intervalOf(other.get(pair));
      double apart =
          Math.abs(Math.log(one.get(pair).cost().value() / other.get(pair).cost().value()));
      overlapping += first.low() <= second.high() && second.low() <= first.high() ? 1 : 0;
      inside +=
          apart <= Math.hypot(Math.log1p(first.halfWidth()), Math.log1p(second.halfWidth()))
              ? 1
              : 0;
      reversed +=
          (first.high() < 1 && second.low() > 1) || (first.low() > 1 && second.high() < 1) ? 1 : 0;
    }
    System.out.printf(
        "Of %s ratios, %s have intervals that overlap, %s agree within the two margins added as squares, and %s reverse%n",
        one.size(), overlapping, inside, reversed);
  }

  private static Estimate.Interval intervalOf(Change ratio) {
    return ratio.cost().interval().orElseThrow();
  }

  private static Map<List<Cell>, Change> ratiosIn(String folder) {
    Results results = ResultsFile.read(Path.of(folder));
    Map<List<Cell>, Change> all = new LinkedHashMap<>();
    for (Rivals rivals : Rivals.in(results)) {
      Comparison<CellResult> times = rivals.mainComparison(results).orElseThrow();
      List<CellResult> cells = times.entries();
      for (int one = 0; one < cells.size(); one++) {
        for (int other = 0; other < one; other++) {
          all.put(
              List.of(cells.get(one).cell(), cells.get(other).cell()),
              times.between(cells.get(one), cells.get(other)));
        }
      }
    }
    return all;
  }
}
