package dev.kvbench.report;

import dev.kvbench.result.CellResult;
import dev.kvbench.result.Results;
import dev.kvbench.spec.Metric;
import dev.kvbench.spec.Operation;
import dev.kvbench.spec.Slice;
import dev.kvbench.stats.Estimate;
import dev.kvbench.text.Counts;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Optional;

/** Turns cells into charts. */
final class Charts {
  private Charts() {}

  /**
   * A chart for each group of compared cells. Stores are sorted by speed; options keep the study's
   * order.
   */
  static List<Chart> ofTimes(Panel panel) {
    boolean ofStores = panel.comparesStores();
    List<Chart> charts = new ArrayList<>();
    for (List<CellResult> compared : panel.comparisons()) {
      Operation operation = compared.get(0).cell().operation();
      List<CellResult> cells = new ArrayList<>(compared);
      if (ofStores) {
        cells.sort(
            Comparator.comparingDouble(
                result ->
                    !result.ok()
                        ? Double.MAX_VALUE
                        : panel.ranks() ? result.totalTime().estimate().value() : 0));
      }
      List<Chart.Row> rows =
          cells.stream()
              .map(
                  result ->
                      row(
                          panel.results(),
                          result,
                          ofStores ? panel.labelOf(result) : panel.optionsOf(result),
                          Charts::time))
              .toList();
      charts.add(
          new Chart(
              panel.nameOf(compared),
              operation == Operation.WRITE
                  ? "Ring: puts and commits. Dot: with settling."
                  : operation.description(),
              Axis.TIME,
              panel.data().entries(),
              ofStores ? List.of() : span(panel.cellsOf(operation), Charts::time),
              rows));
    }
    return charts;
  }

  /** A chart for each store, with a row for each value size. */
  static List<Chart> ofSizes(SizeSeries series) {
    Results results = series.results();
    return series.byStore().stream()
        .map(
            sizes ->
                new Chart(
                    results.store(sizes.get(0).cell().store()).label(),
                    "Size on disk over the flat array.",
                    Axis.RATIO,
                    0,
                    span(series.cells(), Charts::size),
                    sizes.stream()
                        .map(
                            result ->
                                row(
                                    results,
                                    result,
                                    Formats.valueSize(result.cell().data()),
                                    Charts::size))
                        .toList()))
        .toList();
  }

  private interface RowMaker {
    Chart.Row of(CellResult result, String label, int store);
  }

  private static Chart.Row row(Results results, CellResult result, String label, RowMaker maker) {
    int store = results.placeOf(result.cell().store());
    return result
        .problem()
        .map(
            problem ->
                new Chart.Row(
                    label,
                    store,
                    null,
                    null,
                    null,
                    problem.status(),
                    null,
                    List.of(problem.cause())))
        .orElseGet(() -> maker.of(result, label, store));
  }

  private static Chart.Row time(CellResult result, String label, int store) {
    Estimate total = result.totalTime().estimate();
    String perPass = Formats.time(total.value() * result.cell().data().entries());
    List<String> details = new ArrayList<>();
    details.add(Formats.exactNanos(total.value()) + " per entry");
    if (total.interval().isPresent()) {
      details.add("95%: " + Formats.interval(total, Formats::exactNanos));
    }
    Double unsettled = null;
    if (result.has(Slice.WHOLE, Metric.SETTLE)) {
      unsettled = result.rounds(Metric.TIME).estimate().value();
      details.add(Formats.exactNanos(unsettled) + " before settling");
    }
    details.add(perPass + " per pass");
    Bridges.costOf(result).ifPresent(details::add);
    return new Chart.Row(
        label,
        store,
        total.value(),
        total.interval().orElse(null),
        unsettled,
        Formats.time(total.value()),
        perPass,
        details);
  }

  private static Chart.Row size(CellResult result, String label, int store) {
    long flat = result.cell().data().flatBytes();
    Optional<Estimate.Interval> interval =
        result
            .rounds(Metric.DISK)
            .estimate()
            .interval()
            .map(bytes -> new Estimate.Interval(bytes.low() / flat, bytes.high() / flat));
    List<String> details =
        List.of(
            Counts.format(Math.round(result.diskBytes())) + " bytes",
            "for " + Counts.format(flat) + " of data");
    return new Chart.Row(
        label,
        store,
        result.diskOverFlat(),
        interval.orElse(null),
        null,
        Formats.ratio(result.diskOverFlat()),
        null,
        details);
  }

  /** The lowest and highest that any of these cells would draw. */
  private static List<Double> span(List<CellResult> cells, RowMaker maker) {
    DoubleSummaryStatistics values =
        cells.stream()
            .filter(CellResult::ok)
            .flatMapToDouble(result -> maker.of(result, "", 0).drawn())
            .summaryStatistics();
    return values.getCount() == 0 ? List.of() : List.of(values.getMin(), values.getMax());
  }
}
