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
import dev.kvbench.report.words.Missed;
import dev.kvbench.report.words.PlotNames;
import dev.kvbench.report.words.Terms;
import dev.kvbench.report.words.Words;
import dev.kvbench.result.CellResult;
import dev.kvbench.result.Results;
import dev.kvbench.result.VersionSeries;
import dev.kvbench.spec.Cell;
import dev.kvbench.spec.Metric;
import dev.kvbench.spec.Slice;
import dev.kvbench.stats.Change;
import dev.kvbench.stats.Difference;
import dev.kvbench.stats.Groups;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/** Each figure over the versions of one store, and the steps at which it changed. */
record VersionSteps(Results results, VersionSeries series) {

  private static final int MOST_REGRESSIONS = 5;
  private static final int MOST_GAINS = 2;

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
    // A baseline has its own verdict on the one step between two versions.
    if (!results.isBenchmark()
        || (series.stores().size() == 2
            && results.baseline().filter(series.stores()::contains).isPresent())) {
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
    if (steps.isEmpty()) {
      return Conclusion.NONE;
    }
    Table table = tableOf(steps);
    String title = "Over the versions of " + libraryOf(results, series);
    return new Conclusion(
        new Claim(title + ", " + inWords(steps, true), table),
        new Block.Findings(charts),
        new Block.Summary(table.titled(title)),
        new Block.Terminal(
            tableOf(
                steps.stream()
                    .sorted(Comparator.comparingDouble(step -> -step.change().cost().value()))
                    .toList())));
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
        libraryOf(results, series) + ": " + figure,
        "each version over the oldest.",
        new LineChart(
            Axis.RATIO,
            null,
            rivals.cells().stream()
                .map(result -> new LineChart.Tick(0, nameOf(result.cell())))
                .toList(),
            List.of(new LineChart.Line(metric.toString(), "", points))),
        new Claim(steps.isEmpty() ? "" : Words.capital(inWords(steps, false)), tableOf(steps)));
  }

  /** The regressions come first, so that no gain hides one. */
  private static String inWords(List<VersionChange> steps, boolean withFigure) {
    String worse = named(steps, Difference.WORSE, withFigure);
    String better = named(steps, Difference.BETTER, withFigure);
    return Words.sentences(
        Stream.of(
            worse.isEmpty() ? "nothing got clearly worse." : "some steps got worse: " + worse,
            worse.isEmpty()
                ? Missed.regression(steps.stream().map(step -> step.change.cost()).toList())
                : "",
            better.isEmpty() ? "" : "Better: " + better));
  }

  /** Those of one kind, the largest first. */
  private static String named(List<VersionChange> steps, Difference kind, boolean withFigure) {
    List<VersionChange> own =
        steps.stream()
            .filter(step -> step.change.difference() == kind)
            .sorted(
                Comparator.comparingDouble(
                    step -> -Math.abs(Math.log(step.change().cost().value()))))
            .toList();
    int most = kind == Difference.WORSE ? MOST_REGRESSIONS : MOST_GAINS;
    String rest =
        own.size() <= most
            ? ""
            : "; and %d more of up to %s"
                .formatted(own.size() - most, Formats.change(own.get(most).change.cost().value()));
    return own.isEmpty()
        ? ""
        : own.stream()
            .limit(most)
            .map(
                step ->
                    "%s%s from %s to %s"
                        .formatted(
                            withFigure ? step.figure() + " " : "",
                            Formats.changeWithInterval(step.change().cost()),
                            step.from(),
                            step.to()))
            .collect(joining("; ", "", rest + "."));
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
