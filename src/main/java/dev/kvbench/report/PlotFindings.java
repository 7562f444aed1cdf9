package dev.kvbench.report;

import static java.util.Objects.requireNonNull;

import com.google.common.math.Quantiles;
import com.google.common.primitives.Doubles;
import dev.kvbench.result.CellResult;
import dev.kvbench.spec.Metric;
import dev.kvbench.spec.Operation;
import dev.kvbench.spec.Plot;
import dev.kvbench.stats.Rounds;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;

/** What a panel's figures allow us to say. A smoketest has findings on sizes alone. */
final class PlotFindings {
  /** Each scenario gets its first two figures, and further ones while the list stays brief. */
  private static final int MIN_FIGURES = 2;

  private static final int BRIEF = 15;

  private PlotFindings() {}

  static List<Finding> of(PlotPanel panel) {
    List<Scenario> scenarios = panel.scenarios();
    List<Plot> figures = panel.figures();
    int each = Math.max(MIN_FIGURES, BRIEF / scenarios.size());
    List<Finding> findings = new ArrayList<>();
    for (Scenario scenario : scenarios) {
      String prefix = scenarios.size() == 1 ? "" : scenario.name() + ": ";
      // A tail that is not ranked must not take the place of a figure that is.
      long tails =
          figures.stream()
              .limit(each)
              .filter(plot -> !scenario.first().workload().canRank(plot.metric()))
              .count();
      for (Plot plot :
          figures.stream().map(scenario::rankable).distinct().limit(each + tails).toList()) {
        compare(scenario, plot)
            .ifPresent(text -> findings.add(new Finding(prefix + PlotNames.of(plot), text)));
      }
      for (Plot plot : panel.study().charts()) {
        if (plot.kind() == Plot.Kind.SERIES && panel.results().ranks()) {
          course(scenario, plot)
              .ifPresent(
                  found -> findings.add(new Finding(prefix + found.subject(), found.text())));
        }
      }
    }
    return findings;
  }

  private static Optional<String> compare(Scenario scenario, Plot plot) {
    if (!PlotNames.isSpeed(plot.metric())) {
      return Findings.range(
              scenario.cells(),
              scenario::labelOf,
              result ->
                  result
                      .ranked(plot.slice(), plot.metric())
                      .map(rounds -> rounds.estimate().value()),
              value -> Formats.value(plot.metric(), value))
          .map(range -> "Measured " + range + ".");
    }
    if (!scenario.first().workload().canRank(plot.metric())) {
      return Optional.of("Not ranked, because no rate was fixed.")
          .filter(text -> scenario.results().ranks() && scenario.has(plot));
    }
    return scenario.results().ranks()
        ? Standings.of(scenario.results(), scenario.cells(), scenario::labelOf, plot)
            .inWords(plot.metric() == Metric.CPU ? "cheaper" : "faster")
            .map(text -> text + leftOut(scenario, plot))
        : Optional.empty();
  }

  /** A store with too few calls for a percentile is mostly the slowest, so it must be named. */
  private static String leftOut(Scenario scenario, Plot plot) {
    List<String> stores =
        scenario.cells().stream()
            .filter(result -> result.ok() && !result.has(plot.slice(), plot.metric()))
            .map(scenario::labelOf)
            .toList();
    return stores.isEmpty()
        ? ""
        : " "
            + Formats.list(stores)
            + (plot.metric() == Metric.FIRST_READ
                ? " did not always open."
                : " made too few calls to be judged.");
  }

  /** How a speed moved: from start to end as a store grew, else at its worst. */
  private static Optional<Finding> course(Scenario scenario, Plot plot) {
    if (!PlotNames.isSpeed(plot.metric())) {
      return Optional.empty();
    }
    boolean growing = scenario.first().operation() == Operation.GROW;
    String ratio =
        growing ? "The last quarter over the first" : "The worst point over the median one";
    return Findings.range(
            scenario.cells(),
            scenario::labelOf,
            result -> change(result, plot, growing),
            Formats::ratio)
        .map(
            range ->
                new Finding(
                    PlotNames.of(plot) + (growing ? " with growth" : " over time"),
                    ratio + " was " + range + "."));
  }

  /** It is worked out within each round: a mean over rounds would smooth a stall away. */
  private static Optional<Double> change(CellResult result, Plot plot, boolean growing) {
    List<Rounds> points =
        result.slices().stream()
            .filter(slice -> slice.at() != null && slice.part() == plot.part())
            .flatMap(slice -> result.ranked(slice, plot.metric()).stream())
            .toList();
    if (points.size() < 2) {
      return Optional.empty();
    }
    int quarter = Math.max(1, points.size() / 4);
    SortedMap<Integer, Double> changes = new TreeMap<>();
    for (int round : points.get(0).byRound().keySet()) {
      double[] values =
          points.stream()
              .mapToDouble(point -> requireNonNull(point.byRound().get(round)))
              .toArray();
      double worst = plot.metric().higherIsBetter() ? Doubles.min(values) : Doubles.max(values);
      changes.put(
          round,
          growing
              ? median(values, values.length - quarter, values.length) / median(values, 0, quarter)
              : worst / median(values, 0, values.length));
    }
    return changes.values().stream().allMatch(Double::isFinite)
        ? Optional.of(new Rounds(changes).estimate().value())
        : Optional.empty();
  }

  private static double median(double[] values, int from, int to) {
    return Quantiles.median().compute(Arrays.copyOfRange(values, from, to));
  }
}
