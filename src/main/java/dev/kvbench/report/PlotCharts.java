package dev.kvbench.report;

import dev.kvbench.result.CellResult;
import dev.kvbench.result.Outcome;
import dev.kvbench.result.StudyFacts;
import dev.kvbench.spec.Metric;
import dev.kvbench.spec.Operation;
import dev.kvbench.spec.Plot;
import dev.kvbench.spec.Settings;
import dev.kvbench.spec.Slice;
import dev.kvbench.stats.Estimate;
import dev.kvbench.stats.Groups;
import dev.kvbench.stats.Rounds;
import dev.kvbench.text.Counts;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The charts of one plot: one for each scenario that has its figures. */
record PlotCharts(Plot plot, List<Scenario> scenarios) {
  private static final String ENTRIES = "entries";

  List<Drawing> charts() {
    List<Scenario> shown = scenarios.stream().filter(scenario -> scenario.has(plot)).toList();
    Optional<String> axis = plot.kind() == Plot.Kind.FIGURE ? axisOf(shown) : Optional.empty();
    if (axis.isPresent()) {
      return Groups.of(
              shown,
              one ->
                  List.of(
                      axis.get().equals(ENTRIES) ? "" : one.first().data(),
                      one.traitsBeside(axis.get())))
          .stream()
          .<Drawing>map(alike -> across(axis.get(), alike))
          .toList();
    }
    return shown.stream()
        .<Drawing>map(
            scenario ->
                switch (plot.kind()) {
                  case FIGURE -> dots(scenario, shown);
                  case PERCENTILES -> percentiles(scenario);
                  case SERIES -> series(scenario);
                })
        .toList();
  }

  /**
   * Threads are always an axis, and so is the size for opening. In a study that flags made, any
   * list is.
   */
  private Optional<String> axisOf(List<Scenario> shown) {
    return shown.stream()
        .limit(1)
        .flatMap(
            one ->
                Stream.concat(
                    Set.of(Metric.OPEN, Metric.FIRST_READ).contains(plot.metric())
                        ? Stream.of(Settings.THREADS.name(), ENTRIES)
                        : Stream.of(Settings.THREADS.name()),
                    one.first().labels().keySet().stream()
                        .filter(name -> one.first().study().equals(StudyFacts.CUSTOM))))
        .filter(name -> shown.stream().map(one -> one.trait(name)).distinct().count() > 1)
        .findFirst();
  }

  /** Charts of one operation share a scale, so that they can be read against each other. */
  private Chart dots(Scenario scenario, List<Scenario> shown) {
    List<Chart.Row> rows = new ArrayList<>(rows(scenario));
    boolean sorted =
        scenario.rankable(plot).equals(plot)
            && scenario.first().workload().canRank(plot.metric())
            && (scenario.results().ranks() || !PlotNames.isSpeed(plot.metric()));
    int sign = !sorted ? 0 : plot.metric().higherIsBetter() ? -1 : 1;
    rows.sort(
        Comparator.comparingDouble(
            row -> row.value() == null ? Double.MAX_VALUE : sign * row.value()));
    DoubleSummaryStatistics span =
        shown.stream()
            .filter(
                other -> other.first().operation().scans() == scenario.first().operation().scans())
            .flatMap(other -> rows(other).stream())
            .flatMap(row -> Stream.ofNullable(row.value()))
            .collect(Collectors.summarizingDouble(Double::doubleValue));
    return new Chart(
        title(scenario.name()),
        description(),
        Axis.of(plot.metric()),
        0,
        span.getCount() == 0 ? List.of() : List.of(span.getMin(), span.getMax()),
        rows);
  }

  private List<Chart.Row> rows(Scenario scenario) {
    return scenario.shown().stream().map(result -> row(scenario, result)).toList();
  }

  private Chart.Row row(Scenario scenario, CellResult result) {
    Optional<Estimate> estimate = result.ranked(plot.slice(), plot.metric()).map(Rounds::estimate);
    String detail =
        result
            .problem()
            .map(Outcome.Unmeasured::cause)
            .orElseGet(() -> Formats.figure(result, plot.slice(), plot.metric()));
    return new Chart.Row(
        scenario.labelOf(result),
        scenario.results().placeOf(result.cell().store()),
        estimate.map(Estimate::value).orElse(null),
        estimate.flatMap(Estimate::interval).orElse(null),
        null,
        estimate
            .map(known -> Formats.value(plot.metric(), known.value()))
            .orElseGet(() -> Formats.absence(result, plot.slice(), plot.metric())),
        null,
        Stream.concat(Stream.of(detail), Bridges.costOf(result).stream()).toList());
  }

  private LineChart percentiles(Scenario scenario) {
    List<LineChart.Step> steps =
        Metric.PERCENTILES.stream()
            .map(metric -> new LineChart.Step(0, PlotNames.of(metric)))
            .toList();
    return lines(
        scenario.name(),
        scenario,
        null,
        steps,
        result -> Metric.PERCENTILES.stream().map(metric -> point(result, plot.slice(), metric)));
  }

  private LineChart series(Scenario scenario) {
    boolean growing = scenario.first().operation() == Operation.GROW;
    List<Double> places =
        scenario.cells().stream()
            .flatMap(result -> result.slices().stream())
            .flatMap(slice -> Stream.ofNullable(slice.at()))
            .distinct()
            .sorted()
            .toList();
    return lines(
        scenario.name(),
        scenario,
        growing ? Axis.COUNT : Axis.SECONDS,
        places.stream().map(at -> new LineChart.Step(at, Formats.place(at, growing))).toList(),
        result -> places.stream().map(at -> pointInTime(result, at)));
  }

  /** On a chart of latency, it is marked if garbage collection paused any round there. */
  private LineChart.Point pointInTime(CellResult result, double at) {
    LineChart.Point point = point(result, new Slice(plot.part(), at), plot.metric());
    Collection<Double> paused =
        result.rounds(new Slice(null, at), Metric.GC_PAUSED).byRound().values();
    long rounds = paused.stream().filter(nanos -> nanos > 0).count();
    return rounds == 0 || Axis.of(plot.metric()) != Axis.TIME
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

  private LineChart across(String axis, List<Scenario> counts) {
    Scenario first = counts.get(0);
    return lines(
        first
            .name()
            .replaceFirst(Pattern.quote(first.trait(axis)) + "(, )?", "")
            .replaceFirst(", $", ""),
        first,
        null,
        counts.stream().map(one -> new LineChart.Step(0, one.trait(axis))).toList(),
        result ->
            counts.stream()
                .map(
                    one ->
                        one.cells().stream()
                            .filter(
                                other ->
                                    other.cell().store().equals(result.cell().store())
                                        && Scenario.variantOf(other.cell())
                                            .equals(Scenario.variantOf(result.cell())))
                            .findFirst()
                            .map(other -> point(other, plot.slice(), plot.metric()))
                            .orElse(new LineChart.Point(null, "not run"))));
  }

  private LineChart lines(
      String name,
      Scenario scenario,
      @Nullable Axis across,
      List<LineChart.Step> steps,
      Function<CellResult, Stream<LineChart.Point>> points) {
    List<LineChart.Line> lines =
        scenario.shown().stream()
            .map(
                result ->
                    new LineChart.Line(
                        scenario.labelOf(result),
                        scenario.results().placeOf(result.cell().store()),
                        points.apply(result).toList()))
            .toList();
    boolean marked =
        lines.stream()
            .flatMap(line -> line.points().stream())
            .anyMatch(point -> point.paused() != null);
    return new LineChart(
        title(name),
        (description() + (marked ? " A triangle marks a GC pause." : "")).strip(),
        Axis.of(plot.metric()),
        across,
        steps,
        lines);
  }

  private static LineChart.Point point(CellResult result, Slice slice, Metric metric) {
    return new LineChart.Point(
        result
            .ranked(slice, metric)
            .map(rounds -> metric.unit().round(rounds.estimate().value()))
            .orElse(null),
        Formats.figure(result, slice, metric));
  }

  private String title(String scenario) {
    return scenarios.size() == 1 || scenario.isEmpty() ? PlotNames.of(plot) : scenario;
  }

  private String description() {
    return scenarios.size() == 1 ? PlotNames.description(plot) : "";
  }
}
