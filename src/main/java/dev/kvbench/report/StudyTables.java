package dev.kvbench.report;

import dev.kvbench.report.view.Table;
import dev.kvbench.result.CellResult;
import dev.kvbench.spec.Metric;
import dev.kvbench.spec.Plot;
import dev.kvbench.spec.Slice;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;

/** The tables of a study's page. A cell without a figure shows the reason where it would stand. */
record StudyTables(StudyPart part) {
  /** The figures that the study charts, with a benchmark's stores ranked by the first. */
  Table figures() {
    // Whatever a study charts, its reader wants to know what the store took on disk.
    Stream<Plot> disk =
        Stream.of(StudyPart.DISK)
            .filter(plot -> part.scenarios().stream().anyMatch(scenario -> scenario.has(plot)));
    List<Plot> figures = Stream.concat(part.figures().stream(), disk).distinct().toList();
    List<Table.Row> rows = new ArrayList<>();
    for (Scenario scenario : part.scenarios()) {
      for (CellResult result : inOrder(scenario)) {
        rows.add(
            row(
                scenario,
                result,
                figures.stream().map(plot -> Formats.figure(result, plot.slice(), plot.metric()))));
      }
    }
    return new Table(
        "", columns(Stream.of("Store", "Work"), figures.stream().map(PlotNames::of)), rows);
  }

  Optional<Table> latencies() {
    List<Metric> metrics =
        Stream.concat(Stream.of(Metric.SAMPLES, Metric.THROUGHPUT), Metric.PERCENTILES.stream())
            .toList();
    List<Table.Row> rows = new ArrayList<>();
    for (Scenario scenario : part.scenarios()) {
      for (CellResult result : scenario.cells()) {
        for (Slice slice : result.slices()) {
          if (slice.at() == null && result.has(slice, Metric.SAMPLES)) {
            rows.add(
                row(
                    scenario,
                    result,
                    Stream.concat(
                        Stream.of(Objects.toString(slice.part(), "all")),
                        metrics.stream().map(metric -> Formats.figure(result, slice, metric)))));
          }
        }
      }
    }
    return rows.isEmpty()
        ? Optional.empty()
        : Optional.of(
            new Table(
                "",
                columns(Stream.of("Store", "Work", "Calls"), metrics.stream().map(PlotNames::of)),
                rows));
  }

  Optional<Table> costs() {
    CostTable costs = new CostTable();
    part.scenarios()
        .forEach(
            scenario ->
                scenario
                    .cells()
                    .forEach(
                        result -> costs.add(scenario.labelOf(result), scenario.name(), result)));
    if (part.study().sizeOnly()) {
      part.cells()
          .forEach(
              result ->
                  costs.add(
                      part.results().store(result.cell().store()).label(),
                      result.cell().data().valuesText(),
                      result));
    }
    return costs.table();
  }

  private List<CellResult> inOrder(Scenario scenario) {
    return part.rankedFigures(scenario).stream()
        .findFirst()
        .filter(plot -> part.results().ranks())
        .map(scenario::standings)
        .map(standings -> standings.listed().stream().map(rival -> rival.cells().get(0)).toList())
        .orElseGet(scenario::shown);
  }

  private static Table.Row row(Scenario scenario, CellResult result, Stream<String> figures) {
    return Table.Row.of(
        result.cell().store(),
        Stream.concat(Stream.of(scenario.labelOf(result), scenario.name()), figures).toList());
  }

  private static List<Table.Column> columns(Stream<String> names, Stream<String> figures) {
    return Stream.concat(names.map(Table::text), figures.map(Table::number)).toList();
  }
}
