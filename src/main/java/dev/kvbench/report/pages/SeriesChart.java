package dev.kvbench.report.pages;

import static java.util.Objects.requireNonNull;

import com.google.common.math.Quantiles;
import com.google.common.primitives.Doubles;
import dev.kvbench.comparison.Direction;
import dev.kvbench.report.view.Axis;
import dev.kvbench.report.view.Claim;
import dev.kvbench.report.view.Finding;
import dev.kvbench.report.view.LineChart;
import dev.kvbench.report.view.Table;
import dev.kvbench.report.words.Formats;
import dev.kvbench.report.words.PlotNames;
import dev.kvbench.report.words.Words;
import dev.kvbench.result.CellResult;
import dev.kvbench.spec.Metric;
import dev.kvbench.spec.Operation;
import dev.kvbench.spec.Plot;
import dev.kvbench.spec.Slice;
import dev.kvbench.stats.Rounds;
import dev.kvbench.text.Counts;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Stream;

/** A figure over the seconds of a round, or as the store grows. */
record SeriesChart(Plot plot, Scenario scenario) {
  Finding finding(String title) {
    List<Double> places =
        scenario.cells().stream()
            .flatMap(result -> result.slices().stream())
            .flatMap(slice -> Stream.ofNullable(slice.at()))
            .distinct()
            .sorted()
            .toList();
    LineChart chart =
        PlotCharts.lines(
            plot,
            scenario,
            growing() ? Axis.COUNT : Axis.SECONDS,
            places.stream()
                .map(at -> new LineChart.Tick(at, Formats.place(at, growing())))
                .toList(),
            result -> places.stream().map(at -> point(result, at)));
    boolean marked =
        chart.rows().stream()
            .flatMap(line -> line.points().stream())
            .anyMatch(point -> point.paused() != null);
    return new Finding(
        title,
        PlotNames.description(plot)
            + (marked ? " A triangle marks a pause for garbage collection." : ""),
        "",
        chart,
        course().stream().toList());
  }

  private boolean growing() {
    return scenario.first().operation() == Operation.GROW;
  }

  /** On a chart of latency, it is marked if garbage collection paused any round there. */
  private LineChart.Point point(CellResult result, double at) {
    LineChart.Point point = PlotCharts.point(result, new Slice(plot.part(), at), plot.metric());
    Collection<Double> paused =
        result.rounds(new Slice(null, at), Metric.GC_PAUSED).byRound().values();
    long rounds = paused.stream().filter(nanos -> nanos > 0).count();
    return rounds == 0 || Formats.axisOf(plot.metric()) != Axis.TIME
        ? point
        : new LineChart.Point(
            point.value(),
            "%s; GC paused %s, for up to %s"
                .formatted(
                    point.text(),
                    Counts.of(rounds, "round"),
                    Formats.time(Collections.max(paused))),
            true);
  }

  /** How a speed moved: from start to end as a store grew, else at its worst. */
  private Optional<Claim> course() {
    record Moved(String store, String label, double ratio) {}
    List<Moved> changed = new ArrayList<>();
    for (CellResult result : scenario.cells()) {
      change(result)
          .ifPresent(by -> changed.add(new Moved(result.store(), scenario.labelOf(result), by)));
    }
    if (!scenario.results().isBenchmark()
        || !PlotNames.isSpeed(plot.metric())
        || changed.isEmpty()) {
      return Optional.empty();
    }
    String ratio =
        growing() ? "The last quarter over the first" : "The worst point over the median one";
    return Optional.of(
        new Claim(
            ratio
                + " ran "
                + Words.range(changed, Moved::label, Moved::ratio, Formats::ratio)
                + ".",
            Table.of(changed, Moved::store)
                .text("Store", Moved::label)
                .number(ratio, one -> Formats.ratio(one.ratio))
                .build()));
  }

  /** It is worked out within each round: a mean over rounds would smooth a stall away. */
  private Optional<Double> change(CellResult result) {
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
      double worst =
          Collections.max(Doubles.asList(values), Direction.of(plot.metric()).bestFirst());
      changes.put(
          round,
          growing()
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
