package dev.kvbench.report;

import static dev.kvbench.report.Table.number;
import static dev.kvbench.report.Table.text;
import static java.util.Objects.requireNonNull;

import com.google.common.collect.ImmutableMap;
import dev.kvbench.result.CellResult;
import dev.kvbench.spec.Metric;
import dev.kvbench.spec.Slice;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** What cells cost beside their time. A figure that the platform could not give is a dash. */
final class CostTable {
  private static final ImmutableMap<Metric, String> TITLES =
      ImmutableMap.of(
          Metric.CPU,
          "CPU per entry",
          Metric.BRIDGE,
          "The bridge per entry",
          Metric.WRITTEN,
          "Written per byte stored",
          Metric.ALLOCATED,
          "Heap per entry",
          Metric.RSS_ANON,
          "Peak resident: anonymous",
          Metric.RSS_FILE,
          "Peak resident: file-backed",
          Metric.CACHED,
          "In the page cache",
          Metric.FILES,
          "Peak open files",
          Metric.RESIDENT,
          "Cached after eviction",
          Metric.PRELOADED,
          "Cached after opening");

  private record Row(String store, String work, CellResult result) {}

  private final List<Row> rows = new ArrayList<>();

  void add(String store, String work, CellResult result) {
    if (result.ok()) {
      rows.add(new Row(store, work, result));
    }
  }

  /** Empty where no cell has a cost. */
  Optional<Table> table() {
    List<Metric> metrics =
        TITLES.keySet().stream()
            .filter(metric -> rows.stream().anyMatch(row -> row.result().has(Slice.WHOLE, metric)))
            .toList();
    List<Table.Column> columns = new ArrayList<>(List.of(text("Store"), text("Work")));
    metrics.forEach(metric -> columns.add(number(requireNonNull(TITLES.get(metric)))));
    List<List<String>> lines =
        rows.stream()
            .map(
                row ->
                    Stream.concat(
                            Stream.of(row.store(), row.work()),
                            metrics.stream().map(metric -> figure(row.result(), metric)))
                        .toList())
            .toList();
    return metrics.isEmpty() ? Optional.empty() : Optional.of(new Table(columns, lines));
  }

  private static String figure(CellResult result, Metric metric) {
    boolean share = metric == Metric.RESIDENT || metric == Metric.PRELOADED;
    return result
        .ranked(Slice.WHOLE, metric)
        .map(rounds -> rounds.estimate().value())
        .map(value -> share ? Formats.percent(value) + "%" : Formats.value(metric, value))
        .orElse(Formats.ABSENT);
  }
}
