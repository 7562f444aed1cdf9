package dev.kvbench.report.pages;

import static java.util.stream.Collectors.joining;

import com.google.common.collect.Lists;
import com.google.common.collect.Maps;
import dev.kvbench.question.projection.Projection;
import dev.kvbench.question.projection.ProjectionAnalysis;
import dev.kvbench.report.view.Block;
import dev.kvbench.report.view.Claim;
import dev.kvbench.report.view.Finding;
import dev.kvbench.report.view.Page;
import dev.kvbench.report.view.RowChart;
import dev.kvbench.report.view.Table;
import dev.kvbench.report.words.Formats;
import dev.kvbench.report.words.PlotNames;
import dev.kvbench.report.words.Words;
import dev.kvbench.result.Results;
import dev.kvbench.spec.Cell;
import dev.kvbench.spec.Metric;
import dev.kvbench.spec.Operation;
import dev.kvbench.spec.Question;
import dev.kvbench.stats.Estimate;
import dev.kvbench.stats.Groups;
import dev.kvbench.text.Counts;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The projections of stores that got the same data, in words and as a table. */
public record Projections(Results results, List<Projection> stores) {
  private static final String METHOD =
      "These figures are projected from the smaller sizes, and were not measured. Sizes follow a straight line, and times the logarithm of the entries."
          + " A range spans the 95% intervals of that model and of others that fit, and misses any change that comes only at a larger size."
          + " Memory is the process's own and its cached files, during lookups.";

  /** From here on, a time is read more easily as hours and minutes. */
  private static final double LONG_NANOS = 120e9;

  /** A page for each data set that a run projects. */
  public static List<Page> pages(Results results) {
    return Groups.of(
            new ProjectionAnalysis().answer(new Question.Projection(), results).stores(),
            one -> List.of(one.top().cell().study(), one.top().cell().data(), one.target()))
        .stream()
        .map(alike -> new Projections(results, alike).page())
        .toList();
  }

  private Page page() {
    String answer =
        "Projected to %s entries, and not measured: %s."
            .formatted(
                Counts.format(stores.get(0).target()),
                stores.stream().map(this::clauseOn).collect(joining("; ")));
    List<Projection> stopped =
        stores.stream()
            .filter(one -> one.reach() < one.target() && !one.figures().isEmpty())
            .toList();
    String caution =
        stopped.isEmpty()
            ? ""
            : "The data would outgrow this machine's %s of memory at about %s, and no measured size did, so times and memory are projected only that far."
                .formatted(
                    Formats.bytes(
                        (double) results.environmentOf(stopped.get(0).top()).memoryBytes()),
                    Words.list(
                        Lists.transform(
                            stopped,
                            one -> Counts.format(one.reach()) + " entries in " + labelOf(one))));
    Table table = table();
    Cell top = stores.get(0).top().cell();
    return new Page(
        "from up to " + PlotNames.of(top.data()),
        "What will it take at " + Counts.format(stores.get(0).target()) + " entries?",
        List.of(new Claim(answer, caution, List.of(table))),
        List.of(),
        List.of(
            new Block.Findings(
                List.of(
                    chart("projected size on disk", Operation.WRITE, Metric.DISK),
                    chart("projected time of a lookup", Operation.READ_KEY, Metric.TIME))),
            new Block.Summary(table, new Block.Note(METHOD))));
  }

  private Table table() {
    record Row(Projection of, Cell cell, Metric metric, Estimate estimate) {}
    List<Row> rows = new ArrayList<>();
    for (Projection one : stores) {
      one.figures()
          .forEach(each -> rows.add(new Row(one, each.cell(), each.metric(), each.estimate())));
    }
    return Table.of(rows, row -> row.cell.store())
        .text("Store", row -> labelOf(row.of))
        .text(
            "Figure",
            row ->
                row.metric == Metric.TIME ? row.cell.operation() + ", each" : row.metric.toString())
        .number("At entries", row -> Counts.format(row.cell.data().entries()))
        .number("Projected", row -> valueOf(row.metric, row.estimate.value()))
        .number("Range", row -> rangeOf(row.metric, row.estimate).orElse(Formats.ABSENT))
        .build();
  }

  private Finding chart(String title, Operation operation, Metric metric) {
    List<RowChart.Row> rows = stores.stream().map(one -> rowOf(one, operation, metric)).toList();
    return new Finding(
        title,
        "not measured.",
        new RowChart(Formats.axisOf(metric), null, rows)
            .withLegend("A line is the range of the projection."));
  }

  private RowChart.Row rowOf(Projection one, Operation operation, Metric metric) {
    String label = labelOf(one);
    String store = one.top().store();
    return one.find(operation, metric)
        .filter(any -> metric == Metric.DISK || one.reach() == one.target())
        .map(figure -> RowChart.Row.of(label, store, figure, Formats.value(metric, figure.value())))
        .orElse(RowChart.Row.absent(label, store, "not projected that far"));
  }

  private String clauseOn(Projection one) {
    List<String> parts = new ArrayList<>();
    one.find(Operation.WRITE, Metric.DISK)
        .ifPresent(size -> parts.add(Formats.bytes(size.value()) + " of disk"));
    if (one.reach() == one.target()) {
      one.find(Operation.WRITE, Metric.LOAD)
          .ifPresent(
              time ->
                  parts.add(
                      valueOf(Metric.LOAD, time.value())
                          + " to load"
                          + inBrackets(Metric.LOAD, time)));
      one.find(Operation.READ_KEY, Metric.TIME)
          .ifPresent(
              time ->
                  parts.add(
                      Formats.time(time.value()) + " a lookup" + inBrackets(Metric.TIME, time)));
    }
    return labelOf(one)
        + (parts.isEmpty() ? " has no figure at that size" : " would take " + Words.list(parts));
  }

  private String labelOf(Projection one) {
    Cell cell = one.top().cell();
    Map<String, String> own =
        Maps.filterEntries(
            cell.labels(),
            label ->
                !stores.stream()
                    .allMatch(other -> other.top().cell().labels().entrySet().contains(label)));
    return results.store(cell.store()).label() + (own.isEmpty() ? "" : ", " + Formats.options(own));
  }

  /** A projected time may be off by half, so it never stands without its range. */
  private static String inBrackets(Metric metric, Estimate time) {
    return " (" + rangeOf(metric, time).orElse("range unknown") + ")";
  }

  private static Optional<String> rangeOf(Metric metric, Estimate estimate) {
    return estimate
        .interval()
        .map(range -> valueOf(metric, range.low()) + " to " + valueOf(metric, range.high()));
  }

  private static String valueOf(Metric metric, double value) {
    if (metric != Metric.LOAD || value < LONG_NANOS) {
      return Formats.value(metric, value);
    }
    double minutes = value / 60e9;
    return minutes < 120 ? Formats.number(minutes) + " min" : Formats.number(minutes / 60) + " h";
  }
}
