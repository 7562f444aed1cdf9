package dev.kvbench.report;

import dev.kvbench.result.CellResult;
import dev.kvbench.spec.Metric;
import dev.kvbench.spec.Plot;
import dev.kvbench.spec.Slice;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;

/** The tables of one panel. A cell without a figure shows the reason where it would stand. */
public record PlotTables(PlotPanel panel) {
  /** Its main table: what survived a kill, or else the figures that the study charts. */
  Table summary() {
    return panel.recovery().table().orElseGet(this::overview);
  }

  /** The figures that the study charts, with a benchmark's stores ranked by the first. */
  public Table overview() {
    List<Scenario> scenarios = panel.scenarios();
    // Whatever a study charts, its reader wants to know what the store took on disk.
    Stream<Plot> disk =
        Stream.of(Plot.parse("disk"))
            .filter(plot -> scenarios.stream().anyMatch(scenario -> scenario.has(plot)));
    List<Plot> figures = Stream.concat(panel.figures().stream(), disk).distinct().toList();
    List<List<String>> rows = new ArrayList<>();
    for (Scenario scenario : scenarios) {
      for (CellResult result :
          ranked(scenario.shown(), figures.stream().map(scenario::rankable).toList())) {
        List<String> row = new ArrayList<>(List.of(scenario.labelOf(result), scenario.name()));
        figures.forEach(plot -> row.add(Formats.figure(result, plot.slice(), plot.metric())));
        rows.add(row);
      }
    }
    return new Table(
        columns(Stream.of("Store", "Work"), figures.stream().map(PlotNames::of)), rows);
  }

  public Optional<Table> latencies() {
    List<Metric> metrics =
        Stream.concat(Stream.of(Metric.SAMPLES, Metric.THROUGHPUT), Metric.PERCENTILES.stream())
            .toList();
    List<List<String>> rows = new ArrayList<>();
    for (Scenario scenario : panel.scenarios()) {
      for (CellResult result : scenario.cells()) {
        for (Slice slice : result.slices()) {
          if (slice.at() == null && result.has(slice, Metric.SAMPLES)) {
            List<String> row =
                new ArrayList<>(
                    List.of(
                        scenario.labelOf(result),
                        scenario.name(),
                        Objects.toString(slice.part(), "all")));
            metrics.forEach(metric -> row.add(Formats.figure(result, slice, metric)));
            rows.add(row);
          }
        }
      }
    }
    return rows.isEmpty()
        ? Optional.empty()
        : Optional.of(
            new Table(
                columns(Stream.of("Store", "Work", "Calls"), metrics.stream().map(PlotNames::of)),
                rows));
  }

  public Optional<Table> costs() {
    CostTable costs = new CostTable();
    for (Scenario scenario : panel.scenarios()) {
      scenario
          .cells()
          .forEach(result -> costs.add(scenario.labelOf(result), scenario.name(), result));
    }
    return costs.table();
  }

  private List<CellResult> ranked(List<CellResult> cells, List<Plot> figures) {
    Plot plot =
        figures.stream()
            .filter(
                figure ->
                    cells.stream()
                        .allMatch(result -> result.cell().workload().canRank(figure.metric())))
            .findFirst()
            .orElse(null);
    if (plot == null || !panel.results().ranks()) {
      return cells;
    }
    int sign = plot.metric().higherIsBetter() ? -1 : 1;
    return cells.stream()
        .sorted(
            Comparator.comparingDouble(
                result ->
                    result
                        .ranked(plot.slice(), plot.metric())
                        .map(rounds -> sign * rounds.estimate().value())
                        .orElse(Double.MAX_VALUE)))
        .toList();
  }

  private static List<Table.Column> columns(Stream<String> names, Stream<String> figures) {
    return Stream.concat(names.map(Table::text), figures.map(Table::number)).toList();
  }
}
