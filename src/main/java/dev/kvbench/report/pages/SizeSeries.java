package dev.kvbench.report.pages;

import com.google.common.collect.Lists;
import dev.kvbench.diagnosis.SizeStep;
import dev.kvbench.report.view.Axis;
import dev.kvbench.report.view.Claim;
import dev.kvbench.report.view.Finding;
import dev.kvbench.report.view.RowChart;
import dev.kvbench.report.view.Table;
import dev.kvbench.report.view.TableBuilder;
import dev.kvbench.report.words.Formats;
import dev.kvbench.report.words.PlotNames;
import dev.kvbench.report.words.Words;
import dev.kvbench.result.CellResult;
import dev.kvbench.result.Outcome;
import dev.kvbench.result.Results;
import dev.kvbench.spec.Cell;
import dev.kvbench.spec.Metric;
import dev.kvbench.stats.Estimate;
import dev.kvbench.stats.Groups;
import dev.kvbench.text.Counts;
import java.util.Collections;
import java.util.Comparator;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Optional;

/** Disk sizes across value sizes, for writes that share their keys, order and options. */
record SizeSeries(Results results, List<CellResult> cells) {
  String title() {
    Cell first = cells.get(0).cell();
    return PlotNames.keysOf(first.data())
        + (first.labels().isEmpty() ? "" : ", " + first.labelsText());
  }

  /** The largest step of any store. */
  Claim answer() {
    List<List<CellResult>> stores = byStore();
    List<CellResult> steepest = stores.get(0);
    long stepping = stores.stream().filter(sizes -> !SizeStep.in(sizes).isEmpty()).count();
    return new Claim(
        stepping == 0
            ? "Overhead "
                + Words.range(
                    measured(cells),
                    result -> results.labelOf(result) + " at " + sizeOf(result),
                    CellResult::diskOverFlat,
                    Formats::change)
                + "."
            : "A few bytes more cost at least 5%% more disk in %s of %s. The overhead of %s rose most, %s."
                .formatted(
                    stepping,
                    Counts.of(stores.size(), "store"),
                    results.labelOf(steepest.get(0)),
                    largestOf(SizeStep.in(steepest))),
        table(cells));
  }

  /** A chart for each store, with a row for each value size. The largest step comes first. */
  List<Finding> findings() {
    DoubleSummaryStatistics span =
        measured(cells).stream().mapToDouble(CellResult::diskOverFlat).summaryStatistics();
    return byStore().stream()
        .map(
            sizes ->
                new Finding(
                    results.labelOf(sizes.get(0)),
                    "overhead on disk, over the bare keys and values.",
                    sizes.get(0).store(),
                    new RowChart(
                        Axis.CHANGE,
                        List.of(span.getMin(), span.getMax()),
                        1.0,
                        false,
                        sizes.stream().map(SizeSeries::row).toList()),
                    List.of(new Claim(inWords(sizes), table(sizes)))))
        .toList();
  }

  private static RowChart.Row row(CellResult result) {
    Optional<String> problem = result.problem().map(Outcome.Unmeasured::reason);
    if (problem.isPresent()) {
      return RowChart.Row.absent(sizeOf(result), result.store(), problem.get());
    }
    Estimate overFlat =
        result.rounds(Metric.DISK).estimate().times(1.0 / result.cell().data().flatBytes());
    return RowChart.Row.of(sizeOf(result), result.store(), overFlat, overheadOf(result));
  }

  /**
   * A store may waste much without a step between the sizes that were tried, so the range comes
   * first.
   */
  private static String inWords(List<CellResult> sizes) {
    if (measured(sizes).isEmpty()) {
      return "";
    }
    DoubleSummaryStatistics overhead =
        measured(sizes).stream().mapToDouble(CellResult::diskOverFlat).summaryStatistics();
    List<SizeStep> steps = SizeStep.in(sizes);
    return "Overhead ran from %s to %s."
            .formatted(Formats.change(overhead.getMin()), Formats.change(overhead.getMax()))
        + (steps.isEmpty()
            ? ""
            : " It stepped up at %s; the largest step was %s."
                .formatted(
                    Words.list(Lists.transform(steps, step -> sizeOf(step.above()))),
                    largestOf(steps)));
  }

  /** Value sizes by stores, as overhead over the flat array. */
  private Table table(List<CellResult> some) {
    TableBuilder<List<CellResult>> table =
        Table.of(Groups.of(some, result -> result.cell().data()))
            .text("Value size", row -> sizeOf(row.get(0)))
            .number("Entries", row -> Counts.format(row.get(0).cell().data().entries()));
    for (String id : some.stream().map(CellResult::store).distinct().toList()) {
      table.ofStore(
          results.store(id).label(),
          id,
          row ->
              Formats.figure(
                  row.stream().filter(result -> result.store().equals(id)).findFirst(),
                  SizeSeries::overheadOf));
    }
    return table.build();
  }

  private List<List<CellResult>> byStore() {
    return Groups.of(cells, CellResult::store).stream()
        .sorted(
            Comparator.comparingDouble(
                sizes ->
                    -SizeStep.in(sizes).stream().mapToDouble(SizeStep::growth).max().orElse(1)))
        .toList();
  }

  private static String largestOf(List<SizeStep> steps) {
    SizeStep step = Collections.max(steps, Comparator.comparingDouble(SizeStep::growth));
    return "from %s at %s to %s at %s"
        .formatted(
            overheadOf(step.below()),
            sizeOf(step.below()),
            overheadOf(step.above()),
            sizeOf(step.above()));
  }

  private static List<CellResult> measured(List<CellResult> some) {
    return some.stream().filter(CellResult::ok).toList();
  }

  private static String sizeOf(CellResult result) {
    return result.cell().data().valuesText();
  }

  private static String overheadOf(CellResult result) {
    return Formats.change(result.diskOverFlat());
  }
}
