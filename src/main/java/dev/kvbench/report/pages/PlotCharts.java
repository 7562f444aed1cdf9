package dev.kvbench.report.pages;

import static java.util.Objects.requireNonNull;

import dev.kvbench.report.view.Axis;
import dev.kvbench.report.view.Claim;
import dev.kvbench.report.view.Finding;
import dev.kvbench.report.view.LineChart;
import dev.kvbench.report.words.Cautions;
import dev.kvbench.report.words.Formats;
import dev.kvbench.report.words.PlotNames;
import dev.kvbench.report.words.WorkWords;
import dev.kvbench.result.CellResult;
import dev.kvbench.spec.Metric;
import dev.kvbench.spec.Operation;
import dev.kvbench.spec.Plot;
import dev.kvbench.spec.Settings;
import dev.kvbench.spec.Slice;
import dev.kvbench.stats.Groups;
import java.util.ArrayList;
import java.util.DoubleSummaryStatistics;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The charts of one plot, each with what it allows us to say: one for each scenario that has its
 * figures.
 */
record PlotCharts(Plot plot, List<Scenario> scenarios, Cautions cautions) {
  private static final String ENTRIES = "entries";

  List<Finding> findings() {
    List<Scenario> shown = shown();
    Optional<String> axis = axisOf(shown);
    if (axis.isPresent()) {
      return Groups.of(
              shown,
              one ->
                  List.of(
                      axis.get().equals(ENTRIES) ? "" : one.first().data(),
                      one.traitsBeside(axis.get())))
          .stream()
          .map(alike -> across(axis.get(), alike))
          .toList();
    }
    Map<Object, List<Double>> spans = new HashMap<>();
    if (plot.kind() == Plot.Kind.FIGURE) {
      Groups.of(shown, PlotCharts::scaleOf)
          .forEach(alike -> spans.put(scaleOf(alike.get(0)), spanOf(alike)));
    }
    return shown.stream()
        .map(
            scenario ->
                switch (plot.kind()) {
                  case FIGURE -> rows(scenario, requireNonNull(spans.get(scaleOf(scenario))));
                  case PERCENTILES -> percentiles(scenario);
                  case SERIES -> new SeriesChart(plot, scenario).finding(titleOf(scenario));
                })
        .toList();
  }

  /** Of the chart that has this scenario. It is also the name by which a link finds that chart. */
  String titleOf(Scenario scenario) {
    return title(
        plot,
        scenarios,
        axisOf(shown())
            .map(
                axis ->
                    scenario
                        .name()
                        .replaceFirst(Pattern.quote(scenario.trait(axis)) + "(, )?", "")
                        .replaceFirst(", $", ""))
            .orElse(scenario.name()));
  }

  private List<Scenario> shown() {
    return scenarios.stream().filter(scenario -> scenario.has(plot)).toList();
  }

  private String descriptionOf(Scenario scenario) {
    return PlotNames.description(plot) + WorkWords.ofChart(scenario.first());
  }

  /**
   * Threads are always an axis, and so is the size for opening. In a study that flags made, any
   * list is.
   */
  private Optional<String> axisOf(List<Scenario> shown) {
    return shown.stream()
        .limit(1)
        .filter(one -> plot.kind() == Plot.Kind.FIGURE && !isPass(one))
        .flatMap(
            one ->
                Stream.concat(
                    Set.of(Metric.OPEN, Metric.FIRST_READ).contains(plot.metric())
                        ? Stream.of(Settings.THREADS.name(), ENTRIES)
                        : Stream.of(Settings.THREADS.name()),
                    one.first().labels().keySet().stream()
                        .filter(name -> one.results().study(one.first().study()).ownTraffic())))
        .filter(name -> shown.stream().map(one -> one.trait(name)).distinct().count() > 1)
        .findFirst();
  }

  /** Charts of like work share a scale, so that they can be read against each other. */
  private static Object scaleOf(Scenario scenario) {
    return isPass(scenario) ? scenario.first().operation() : scenario.first().operation().scans();
  }

  private List<Double> spanOf(List<Scenario> alike) {
    DoubleSummaryStatistics values =
        alike.stream()
            .flatMap(scenario -> scenario.standings(plot).measured().stream())
            .mapToDouble(rival -> rival.estimate().value())
            .summaryStatistics();
    return alike.size() == 1 || values.getCount() == 0
        ? List.of()
        : List.of(values.getMin(), values.getMax());
  }

  private Finding rows(Scenario scenario, List<Double> span) {
    boolean timesPass = isPass(scenario) && plot.metric() == Metric.TIME;
    Operation operation = scenario.first().operation();
    String description =
        !timesPass
            ? descriptionOf(scenario)
            : operation.description()
                + (operation == Operation.WRITE
                    ? " A ring is the time without the work that was put off."
                    : "");
    return new Finding(
        titleOf(scenario),
        description,
        scenario.comparesStores() ? "" : scenario.first().store(),
        new StandingsViews(scenario.standings(plot)).chart(timesPass, span),
        List.of(claimOn(scenario)));
  }

  private Claim claimOn(Scenario scenario) {
    Plot ranked = scenario.rankable(plot);
    Claim claim = new StandingsViews(scenario.standings(ranked)).claim(cautions);
    if (!ranked.metric().equals(plot.metric()) || ranked.part() != plot.part()) {
      return claim.about(
          "By " + PlotNames.of(new Plot(Plot.Kind.FIGURE, ranked.part(), ranked.metric())));
    }
    return scenario.results().isBenchmark() && !scenario.ranksBy(plot)
        ? new Claim("Not ranked, because no rate was fixed.", "", claim.evidence())
        : claim;
  }

  private Finding percentiles(Scenario scenario) {
    LineChart chart =
        lines(
            plot,
            scenario,
            null,
            Metric.PERCENTILES.stream()
                .map(metric -> new LineChart.Tick(0, PlotNames.of(metric)))
                .toList(),
            result ->
                Metric.PERCENTILES.stream().map(metric -> point(result, plot.slice(), metric)));
    Claim tail = claimOn(scenario);
    return new Finding(
        titleOf(scenario),
        descriptionOf(scenario),
        chart,
        new Claim(
            tail.about(scenario.ranksBy(plot) ? "At p99" : "").text(),
            tail.caution(),
            List.of(chart.table(), tail.evidence().get(0))));
  }

  private Finding across(String axis, List<Scenario> counts) {
    Scenario first = counts.get(0);
    LineChart chart =
        lines(
            plot,
            first,
            null,
            counts.stream().map(one -> new LineChart.Tick(0, one.trait(axis))).toList(),
            result -> counts.stream().map(one -> pointIn(one, result)));
    List<Claim> claims = new ArrayList<>(List.of(new Claim("", chart.table())));
    // The ends of the axis tell most, and the table has the rest.
    Stream.of(first, counts.get(counts.size() - 1))
        .distinct()
        .filter(one -> one.ranksBy(one.rankable(plot)))
        .forEach(one -> claims.add(claimOn(one).about(one.trait(axis))));
    boolean sameWork = Groups.of(counts, this::descriptionOf).size() == 1;
    return new Finding(
        titleOf(first),
        descriptionOf(first)
            + (sameWork ? "" : " That is the first step; the others differ in " + axis + "."),
        "",
        chart,
        claims);
  }

  /** The figure that the same store, with the same options, has in another scenario. */
  private LineChart.Point pointIn(Scenario scenario, CellResult like) {
    return scenario.cells().stream()
        .filter(other -> other.store().equals(like.store()))
        .filter(other -> other.cell().optionLabels().equals(like.cell().optionLabels()))
        .findFirst()
        .map(other -> point(other, plot.slice(), plot.metric()))
        .orElse(new LineChart.Point(null, "not run"));
  }

  static LineChart lines(
      Plot plot,
      Scenario scenario,
      @Nullable Axis across,
      List<LineChart.Tick> steps,
      Function<CellResult, Stream<LineChart.Point>> points) {
    return new LineChart(
        Formats.axisOf(plot.metric()),
        across,
        steps,
        scenario.shown().stream()
            .map(
                result ->
                    new LineChart.Line(
                        scenario.labelOf(result), result.store(), points.apply(result).toList()))
            .toList());
  }

  static LineChart.Point point(CellResult result, Slice slice, Metric metric) {
    return new LineChart.Point(
        result
            .ranked(slice, metric)
            .map(rounds -> metric.unit().round(rounds.estimate().value()))
            .orElse(null),
        Formats.figure(result, slice, metric));
  }

  /** Of one scenario's figure. */
  static String title(Plot plot, List<Scenario> scenarios, String scenario) {
    String figure = PlotNames.of(plot) + (plot.kind() == Plot.Kind.SERIES ? " over the run" : "");
    Scenario first = scenarios.get(0);
    if (isPass(first)) {
      return plot.metric() == Metric.TIME ? scenario : figure + " after " + scenario;
    }
    return scenarios.size() == 1 || scenario.isEmpty() ? figure : figure + ": " + scenario;
  }

  private static boolean isPass(Scenario scenario) {
    return !scenario.results().study(scenario.first().study()).hasOwnCharts();
  }
}
