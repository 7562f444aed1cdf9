package dev.kvbench.report.pages;

import static java.util.stream.Collectors.joining;

import dev.kvbench.comparison.Comparison;
import dev.kvbench.comparison.Rivals;
import dev.kvbench.model.StoreFacts;
import dev.kvbench.report.view.Axis;
import dev.kvbench.report.view.Block;
import dev.kvbench.report.view.Claim;
import dev.kvbench.report.view.Finding;
import dev.kvbench.report.view.LineChart;
import dev.kvbench.report.view.Table;
import dev.kvbench.report.words.Formats;
import dev.kvbench.report.words.PlotNames;
import dev.kvbench.report.words.Terms;
import dev.kvbench.result.CellResult;
import dev.kvbench.result.Results;
import dev.kvbench.result.VersionSeries;
import dev.kvbench.spec.Cell;
import dev.kvbench.spec.Metric;
import dev.kvbench.spec.Slice;
import dev.kvbench.stats.Change;
import dev.kvbench.stats.Difference;
import dev.kvbench.stats.Groups;
import dev.kvbench.text.Counts;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/** Each figure over three or more versions of one store, and the steps at which it changed. */
record VersionSteps(Results results, VersionSeries series) {

  private static final int MOST_NAMED = 3;

  /** The change of a figure from one measured version to the next. */
  private record VersionChange(String figure, String from, String to, Change change) {
    String finding() {
      return change.difference() == Difference.EQUIVALENT
          ? "less than 5%"
          : change.difference().toString();
    }
  }

  /** A run can hold the versions of several libraries, so each answer names its own. */
  static String libraryOf(Results results, VersionSeries series) {
    StoreFacts store = results.store(series.stores().get(0));
    return store.library().isEmpty() ? store.family() : store.library().replaceFirst(".*:", "");
  }

  Conclusion conclusion() {
    if (series.stores().size() < 3 || !results.isBenchmark()) {
      return Conclusion.NONE;
    }
    List<Rivals> groups = Rivals.ofVersions(results, series);
    boolean oneData =
        Groups.of(groups, rivals -> rivals.cells().get(0).cell().conditionsText()).size() == 1;
    List<Finding> charts = new ArrayList<>();
    List<VersionChange> steps = new ArrayList<>();
    for (Rivals rivals : groups) {
      Cell first = rivals.cells().get(0).cell();
      for (Comparison<CellResult> comparison : rivals.comparisons(results)) {
        String figure =
            first.operation()
                + " "
                + PlotNames.costOf(comparison.metric())
                + (oneData ? "" : " (" + first.conditionsText() + ")");
        List<VersionChange> own =
            comparison.followers().stream()
                .map(
                    result ->
                        new VersionChange(
                            figure,
                            nameOf(comparison.referenceOf(result).cell()),
                            nameOf(result.cell()),
                            comparison.changeOf(result)))
                .toList();
        steps.addAll(own);
        charts.add(chart(figure, rivals, comparison, own));
      }
    }
    Table table = tableOf(steps);
    String title = "Over the versions of " + libraryOf(results, series);
    return new Conclusion(
        new Claim(title + ": " + inWords(steps, true), table),
        new Block.Findings(charts),
        new Block.Summary(table.titled(title)));
  }

  private Table tableOf(List<VersionChange> steps) {
    return Table.of(steps)
        .text("Figure", VersionChange::figure)
        .text("From", VersionChange::from)
        .text("To", VersionChange::to)
        .number(Terms.CHANGE, step -> Formats.change(step.change.cost().value()))
        .number(
            Formats.intervalName(results.alpha()),
            step -> Formats.interval(step.change.cost(), Formats::change))
        .text("Verdict", VersionChange::finding)
        .build();
  }

  /** Ratios are paired by round, so they show a step that the drift of the times would hide. */
  private Finding chart(
      String figure, Rivals rivals, Comparison<CellResult> comparison, List<VersionChange> steps) {
    Metric metric = comparison.metric();
    List<CellResult> measured = comparison.entries();
    List<LineChart.Point> points =
        rivals.cells().stream()
            .map(
                result ->
                    new LineChart.Point(
                        measured.contains(result)
                            ? comparison.against(result, measured.get(0)).cost().value()
                            : null,
                        Formats.figure(result, Slice.WHOLE, metric)))
            .toList();
    return new Finding(
        figure,
        "each version over the oldest.",
        new LineChart(
            Axis.RATIO,
            null,
            rivals.cells().stream()
                .map(result -> new LineChart.Tick(0, nameOf(result.cell())))
                .toList(),
            List.of(new LineChart.Line(metric.toString(), "", points))),
        new Claim("Changes: " + inWords(steps, false), tableOf(steps)));
  }

  /** The clear steps, the largest first. */
  private static String inWords(List<VersionChange> steps, boolean withFigure) {
    List<String> clear =
        steps.stream()
            .filter(step -> step.change.difference().isClear())
            .sorted(
                Comparator.comparingDouble(
                    step -> -Math.abs(Math.log(step.change().cost().value()))))
            .map(
                step ->
                    "%s%s from %s to %s"
                        .formatted(
                            withFigure ? step.figure() + " " : "",
                            Formats.changeWithInterval(step.change().cost()),
                            step.from(),
                            step.to()))
            .toList();
    return clear.isEmpty()
        ? "no step from one version to the next shows a clear change."
        : clear.stream().limit(MOST_NAMED).collect(joining("; "))
            + (clear.size() > MOST_NAMED
                ? "; and " + Counts.of(clear.size() - MOST_NAMED, "smaller step")
                : "")
            + ".";
  }

  /** Short enough for an axis. */
  private String nameOf(Cell cell) {
    StoreFacts store = results.store(cell.store());
    return store.id().contains("@")
        ? store.id().replaceFirst("[^@]*@", "")
        : results.labelWithVersion(store.id()).equals(store.label())
            ? store.label()
            : store.libraryVersion();
  }
}
