package dev.kvbench.report;

import static java.util.stream.Collectors.joining;

import dev.kvbench.model.StoreFacts;
import dev.kvbench.report.view.Axis;
import dev.kvbench.report.view.Block;
import dev.kvbench.report.view.Claim;
import dev.kvbench.report.view.Finding;
import dev.kvbench.report.view.LineChart;
import dev.kvbench.report.view.Table;
import dev.kvbench.result.CellResult;
import dev.kvbench.result.Results;
import dev.kvbench.result.Rivals;
import dev.kvbench.result.VersionSeries;
import dev.kvbench.spec.Cell;
import dev.kvbench.spec.Metric;
import dev.kvbench.spec.Slice;
import dev.kvbench.stats.Comparison;
import dev.kvbench.stats.Groups;
import dev.kvbench.stats.Ratios;
import dev.kvbench.stats.Rounds;
import dev.kvbench.text.Counts;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** Each figure over three or more versions of one store, and the steps at which it changed. */
record VersionSteps(Results results, VersionSeries series) {

  private static final int MOST_NAMED = 3;

  /** The change of a figure from one measured version to the next. */
  private record Step(String figure, String from, String to, Metric metric, Comparison change) {
    boolean clear() {
      return change.verdict() == Comparison.Verdict.FASTER
          || change.verdict() == Comparison.Verdict.SLOWER;
    }

    String verdict() {
      return clear()
          ? (change.ratio().value() > 1 == metric.higherIsBetter() ? "better" : "worse")
          : change.verdict() == Comparison.Verdict.EQUIVALENT ? "less than 5%" : "inconclusive";
    }
  }

  /** The shipped version has no number in its label. */
  static String labelOf(Results results, String id) {
    StoreFacts store = results.store(id);
    return results.stores().stream().anyMatch(other -> other.id().startsWith(id + "@"))
        ? store.label() + " " + store.libraryVersion()
        : store.label();
  }

  /** A run can hold the versions of several libraries, so each answer names its own. */
  static String libraryOf(Results results, VersionSeries series) {
    StoreFacts store = results.store(series.stores().get(0));
    return store.library().isEmpty() ? store.family() : store.library().replaceFirst(".*:", "");
  }

  Conclusion conclusion() {
    if (series.stores().size() < 3 || !results.ranks()) {
      return Conclusion.NONE;
    }
    List<List<CellResult>> groups = byWork();
    boolean oneData = Groups.of(groups, cells -> cells.get(0).cell().conditionsText()).size() == 1;
    List<Finding> charts = new ArrayList<>();
    List<Step> steps = new ArrayList<>();
    for (List<CellResult> cells : groups) {
      Rivals rivals = new Rivals(cells);
      Cell first = cells.get(0).cell();
      for (Metric metric : rivals.metrics(results)) {
        String figure =
            first.operation() + " " + metric + (oneData ? "" : " (" + first.conditionsText() + ")");
        List<Step> own = stepsOf(figure, rivals, metric);
        steps.addAll(own);
        charts.add(chart(figure, rivals, metric, own));
      }
    }
    Table table = tableOf(steps);
    String title = "Over the versions of " + libraryOf(results, series);
    return new Conclusion(
        new Claim(title + ": " + inWords(steps, true), table),
        new Block.Findings(charts),
        new Block.Summary(table.titled(title)));
  }

  /** The cells of each work, from the oldest version on. */
  private List<List<CellResult>> byWork() {
    List<CellResult> cells =
        results.started().stream()
            .filter(result -> series.stores().contains(result.store()))
            .sorted(Comparator.comparingInt(result -> series.stores().indexOf(result.store())))
            .toList();
    return Groups.of(
            cells,
            one -> List.of(one.cell().study(), one.cell().conditionsText(), one.cell().operation()))
        .stream()
        // Another study of a merged run may have only the shipped version.
        .filter(alike -> alike.size() > 1)
        .toList();
  }

  private static Table tableOf(List<Step> steps) {
    return Table.of(steps)
        .text("Figure", Step::figure)
        .text("From", Step::from)
        .text("To", Step::to)
        .number("Change", step -> Formats.change(step.change.ratio().value()))
        .number("95% interval", step -> Formats.interval(step.change.ratio(), Formats::change))
        .text("Verdict", Step::verdict)
        .build();
  }

  private List<Step> stepsOf(String figure, Rivals rivals, Metric metric) {
    Map<Cell, Rounds> rounds = rivals.rounds(metric);
    List<String> names = rounds.keySet().stream().map(this::nameOf).toList();
    Ratios ratios = new Ratios(List.copyOf(rounds.values()), results.alpha());
    return IntStream.range(1, names.size())
        .mapToObj(
            place ->
                new Step(
                    figure,
                    names.get(place - 1),
                    names.get(place),
                    metric,
                    ratios.of(place, place - 1)))
        .toList();
  }

  /** Ratios are paired by round, so they show a step that the drift of the times would hide. */
  private Finding chart(String figure, Rivals rivals, Metric metric, List<Step> steps) {
    Map<Cell, Rounds> rounds = rivals.rounds(metric);
    List<Cell> measured = List.copyOf(rounds.keySet());
    Ratios ratios = new Ratios(List.copyOf(rounds.values()), results.alpha());
    List<LineChart.Point> points = new ArrayList<>();
    for (CellResult result : rivals.cells()) {
      int place = measured.indexOf(result.cell());
      points.add(
          new LineChart.Point(
              place < 0 ? null : ratios.of(place, 0).ratio().value(),
              Formats.figure(result, Slice.WHOLE, metric)));
    }
    return new Finding(
        figure,
        "each version over the oldest.",
        new LineChart(
            Axis.RATIO,
            null,
            rivals.cells().stream()
                .map(result -> new LineChart.Step(0, nameOf(result.cell())))
                .toList(),
            List.of(new LineChart.Line(metric.toString(), "", points))),
        new Claim("Changes: " + inWords(steps, false), tableOf(steps)));
  }

  /** The clear steps, the largest first. */
  private static String inWords(List<Step> steps, boolean withFigure) {
    List<String> clear =
        steps.stream()
            .filter(Step::clear)
            .sorted(
                Comparator.comparingDouble(
                    step -> -Math.abs(Math.log(step.change().ratio().value()))))
            .map(
                step ->
                    "%s%s from %s to %s"
                        .formatted(
                            withFigure ? step.figure() + " " : "",
                            Formats.changeWithInterval(step.change().ratio()),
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
        : labelOf(results, store.id()).equals(store.label())
            ? store.label()
            : store.libraryVersion();
  }
}
