package dev.kvbench.accuracy;

import com.google.common.math.Stats;
import dev.kvbench.comparison.Comparison;
import dev.kvbench.comparison.Rivals;
import dev.kvbench.diagnosis.Cliff;
import dev.kvbench.result.CellResult;
import dev.kvbench.result.Results;
import dev.kvbench.result.ResultsFile;
import dev.kvbench.spec.Metric;
import dev.kvbench.spec.Slice;
import dev.kvbench.stats.Estimate;
import dev.kvbench.text.Names;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** Prints some metrics of a run as observed and undisturbed, and the ratios of all its pairs. */
public final class Disturbance {

  private Disturbance() {}

  /** Takes the run's folder, and then the metrics. */
  public static void main(String[] arguments) {
    Results results = ResultsFile.read(Path.of(arguments[0]));
    for (String name : List.of(arguments).subList(1, arguments.length)) {
      Metric metric = Names.find("metric", name, Metric.class);
      for (Rivals rivals : Rivals.in(results)) {
        Comparison<CellResult> ranked = rivals.by(Slice.WHOLE, metric, results.alpha());
        ranked.entries().forEach(result -> printFigure(result, metric));
        printRatios(ranked);
      }
    }
  }

  private static void printFigure(CellResult result, Metric metric) {
    System.out.printf(
        Locale.ROOT,
        "%s %s: observed %.5g, undisturbed %.5g, %d rounds%s%n",
        metric,
        result.store(),
        result.rankedExactly(Slice.WHOLE, metric).orElseThrow().estimate().value(),
        result.meanOrZero(Slice.WHOLE, metric),
        result.measured().size(),
        Cliff.of(result, Slice.WHOLE, metric).isPresent() ? ", on a cliff" : "");
  }

  private static void printRatios(Comparison<CellResult> ranked) {
    List<CellResult> cells = ranked.entries();
    for (int one = 0; one < cells.size(); one++) {
      for (CellResult other : cells.subList(0, one)) {
        Estimate cost = ranked.between(cells.get(one), other).cost();
        System.out.printf(
            Locale.ROOT,
            "  %s costs %.3f of %s, +-%.1f%%; rounds spread %.1f%%%n",
            cells.get(one).store(),
            cost.value(),
            other.store(),
            100 * cost.interval().map(Estimate.Interval::halfWidth).orElse(Double.NaN),
            100 * spreadOf(cells.get(one), other, ranked.metric()));
      }
    }
  }

  /** The standard deviation of the log ratios of the rounds that both have. */
  private static double spreadOf(CellResult one, CellResult other, Metric metric) {
    Map<Integer, Double> first = one.ranked(Slice.WHOLE, metric).orElseThrow().byRound();
    Map<Integer, Double> second = other.ranked(Slice.WHOLE, metric).orElseThrow().byRound();
    Stats logs =
        Stats.of(
            first.keySet().stream()
                .filter(second::containsKey)
                .mapToDouble(round -> Math.log(first.get(round) / second.get(round))));
    return logs.count() < 2 ? Double.NaN : logs.sampleStandardDeviation();
  }
}
