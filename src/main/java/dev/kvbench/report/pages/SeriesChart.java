package dev.kvbench.report.pages;

import dev.kvbench.diagnosis.SeriesChange;
import dev.kvbench.report.view.Axis;
import dev.kvbench.report.view.Claim;
import dev.kvbench.report.view.Finding;
import dev.kvbench.report.view.LineChart;
import dev.kvbench.report.view.Table;
import dev.kvbench.report.words.Formats;
import dev.kvbench.report.words.PlotNames;
import dev.kvbench.report.words.Words;
import dev.kvbench.report.words.WorkWords;
import dev.kvbench.result.CellResult;
import dev.kvbench.spec.Metric;
import dev.kvbench.spec.Operation;
import dev.kvbench.spec.Plot;
import dev.kvbench.spec.Slice;
import dev.kvbench.text.Counts;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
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
            + WorkWords.ofChart(scenario.first())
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

  private Optional<Claim> course() {
    List<SeriesChange> changed =
        scenario.cells().stream()
            .flatMap(result -> SeriesChange.of(result, plot).stream())
            .toList();
    Function<SeriesChange, String> label = one -> scenario.labelOf(one.result());
    if (!scenario.results().isBenchmark()
        || !PlotNames.isSpeed(plot.metric())
        || changed.isEmpty()) {
      return Optional.empty();
    }
    String ratio =
        growing() ? "The last quarter over the first" : "The worst point over the median one";
    return Optional.of(
        new Claim(
            ratio + " " + Words.range(changed, label, SeriesChange::ratio, Formats::ratio) + ".",
            Table.of(changed, one -> one.result().store())
                .text("Store", label)
                .number(ratio, one -> Formats.ratio(one.ratio()))
                .build()));
  }
}
