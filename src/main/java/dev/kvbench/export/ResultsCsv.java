package dev.kvbench.export;

import dev.kvbench.question.projection.Projection;
import dev.kvbench.result.CellResult;
import dev.kvbench.result.Results;
import dev.kvbench.result.RowKey;
import dev.kvbench.spec.Cell;
import dev.kvbench.spec.Metric;
import dev.kvbench.spec.Slice;
import dev.kvbench.stats.Estimate;
import dev.kvbench.text.Counts;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVPrinter;

/** {@code results.csv}: one row per figure, and one for each cell that has none. */
public final class ResultsCsv {
  public static final String HEADER =
      "study,store,operation,entries,keys,valueSize,order,threads,options,status,metric,value,low,high,unit";

  private static final CSVFormat FORMAT =
      CSVFormat.RFC4180.builder().setRecordSeparator('\n').get();
  private static final Pattern FORMULA_START = Pattern.compile("^(?=[=+\\-@\t\r])");

  /** These shares get no interval. */
  private static final Set<Metric> SHARES =
      Set.of(
          Metric.OPENED,
          Metric.STEADY,
          Metric.SAMPLED,
          Metric.CACHE_HIT_RATE,
          Metric.CACHED_SHARE,
          Metric.KEPT_UP,
          Metric.DISTURBED,
          Metric.TIMER_STALLS);

  private ResultsCsv() {}

  public static String render(Results results) throws IOException {
    List<Stream<String>> rows = new ArrayList<>();
    for (CellResult result : results.started()) {
      statusRow(result).ifPresent(rows::add);
      for (Slice slice : result.slices()) {
        for (Metric metric : result.metrics(slice)) {
          Estimate estimate =
              Metric.COUNTS_OF_IMAGES.contains(metric)
                  ? new Estimate((double) result.total(metric), Optional.empty())
                  : result.rounds(slice, metric).estimate();
          // Student's t would put the share of a few yes-or-no rounds above 1.
          rows.add(
              row(
                  result.cell(),
                  slice.options(),
                  metric,
                  SHARES.contains(metric)
                      ? new Estimate(estimate.value(), Optional.empty())
                      : estimate));
        }
      }
    }
    for (Projection projection : Projection.in(results, results.cells())) {
      for (Projection.Figure one : projection.figures()) {
        rows.add(row(one.cell(), Map.of("projected", "true"), one.metric(), one.estimate()));
      }
    }
    return render(HEADER, rows);
  }

  public static String render(String header, List<Stream<String>> rows) throws IOException {
    StringBuilder csv = new StringBuilder(header).append('\n');
    try (CSVPrinter printer = new CSVPrinter(csv, FORMAT)) {
      for (Stream<String> row : rows) {
        printer.printRecord(row);
      }
    }
    return csv.toString();
  }

  /** The columns that identify a row, and those after them. */
  public static Stream<String> row(List<Object> identity, String... figure) {
    return Stream.concat(identity.stream().map(field -> text(field.toString())), Stream.of(figure));
  }

  /** The apostrophe keeps a spreadsheet from running text as a formula. */
  public static String text(String field) {
    return FORMULA_START.matcher(field).replaceFirst("'");
  }

  private static Stream<String> row(
      Cell cell, Map<String, String> more, Metric metric, Estimate estimate) {
    return row(
        cell,
        more,
        "ok",
        metric.toString(),
        number(estimate.value(), metric),
        estimate.interval().map(range -> number(range.low(), metric)).orElse(""),
        estimate.interval().map(range -> number(range.high(), metric)).orElse(""),
        metric.unit().toString());
  }

  private static Stream<String> row(Cell cell, Map<String, String> more, String... figure) {
    Map<String, String> options = cell.labelsAndSpread();
    options.putAll(more);
    List<Object> identity = RowKey.of(cell, options).columns();
    identity.add(1, cell.store());
    return row(identity, figure);
  }

  /** The one row of a cell that has no figures. */
  private static Optional<Stream<String>> statusRow(CellResult result) {
    return result
        .problem()
        .map(why -> row(result.cell(), Map.of(), why.status(), "", "", "", "", ""));
  }

  private static String number(double value, Metric metric) {
    return Counts.plain(metric.unit().round(value));
  }
}
