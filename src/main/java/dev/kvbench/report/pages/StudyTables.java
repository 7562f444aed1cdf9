package dev.kvbench.report.pages;

import com.google.common.collect.Iterables;
import dev.kvbench.report.view.Table;
import dev.kvbench.report.view.TableBuilder;
import dev.kvbench.report.words.Formats;
import dev.kvbench.report.words.PlotNames;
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
  private static final Plot MEMORY = new Plot(Plot.Kind.FIGURE, null, Metric.RSS_ANON);

  private record Row(Scenario scenario, CellResult result, Slice slice) {}

  /** The figures that the study charts, with a benchmark's stores ranked by the first. */
  Table figures() {
    // Whatever a study charts, its reader wants to know what the store took on disk and in memory.
    Stream<Plot> costs =
        Stream.of(StudyPart.DISK, MEMORY)
            .filter(plot -> part.scenarios().stream().anyMatch(scenario -> scenario.has(plot)));
    List<Plot> figures = Stream.concat(part.figures().stream(), costs).distinct().toList();
    List<Row> rows = new ArrayList<>();
    for (Scenario scenario : part.scenarios()) {
      inOrder(scenario).forEach(result -> rows.add(new Row(scenario, result, Slice.WHOLE)));
    }
    TableBuilder<Row> table = tableOf(rows);
    for (Plot plot : figures) {
      table.number(
          PlotNames.of(plot), row -> Formats.figure(row.result, plot.slice(), plot.metric()));
    }
    return table.build();
  }

  Optional<Table> latencies() {
    List<Row> rows = new ArrayList<>();
    for (Scenario scenario : part.scenarios()) {
      for (CellResult result : scenario.cells()) {
        result.slices().stream()
            .filter(slice -> slice.at() == null && result.has(slice, Metric.MAX))
            .forEach(slice -> rows.add(new Row(scenario, result, slice)));
      }
    }
    TableBuilder<Row> table =
        tableOf(rows)
            .text(
                "Calls",
                row ->
                    Objects.toString(row.slice.part(), "all")
                        + (row.slice.undisturbed() ? ", undisturbed" : ""));
    for (Metric metric :
        Iterables.concat(List.of(Metric.SAMPLES, Metric.THROUGHPUT), Metric.PERCENTILES)) {
      table.number(PlotNames.of(metric), row -> Formats.exactly(row.result, row.slice, metric));
    }
    return table.buildIfAny();
  }

  private List<CellResult> inOrder(Scenario scenario) {
    return part.rankedFigures(scenario).stream()
        .findFirst()
        .filter(plot -> part.results().isBenchmark())
        .map(scenario::standings)
        .map(standings -> standings.listed().stream().map(rival -> rival.cells().get(0)).toList())
        .orElseGet(scenario::shown);
  }

  private TableBuilder<Row> tableOf(List<Row> rows) {
    TableBuilder<Row> table =
        Table.of(rows, row -> row.result.store())
            .text("Store", row -> row.scenario.labelOf(row.result));
    return part.scenarios().size() == 1 ? table : table.text("Work", row -> row.scenario.name());
  }
}
