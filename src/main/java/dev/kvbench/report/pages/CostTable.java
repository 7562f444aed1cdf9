package dev.kvbench.report.pages;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.ImmutableMap;
import com.google.common.collect.Lists;
import dev.kvbench.report.view.Table;
import dev.kvbench.report.view.TableBuilder;
import dev.kvbench.report.words.Formats;
import dev.kvbench.result.CellResult;
import dev.kvbench.spec.Metric;
import dev.kvbench.spec.Slice;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** What cells cost beside their time. A figure that the platform could not give is a dash. */
final class CostTable {
  private static final ImmutableMap<Metric, String> TITLES =
      ImmutableMap.<Metric, String>builder()
          .put(Metric.CPU, "CPU per entry")
          .put(Metric.BRIDGE, "The bridge per entry")
          .put(Metric.WRITTEN, "Written per byte stored")
          .put(Metric.ALLOCATED, "Heap per entry")
          .put(Metric.RSS_ANON, "Peak resident: anonymous")
          .put(Metric.RSS_FILE, "Peak resident: file-backed")
          .put(Metric.CACHED, "In the page cache")
          .put(Metric.CACHED_SHARE, "Share cached")
          .put(Metric.BYTES_READ, "Read per entry")
          .put(Metric.MAJOR_FAULTS, "Major faults per entry")
          .put(Metric.GC_PAUSES, "GC pauses")
          .put(Metric.GC_PAUSED, "Time paused")
          .put(Metric.FILES, "Peak open files")
          .put(Metric.RESIDENT, "Cached after eviction")
          .put(Metric.PRELOADED, "Cached after opening")
          .put(Metric.STALLS, "Write stalls")
          .put(Metric.STALLED, "Time stalled")
          .put(Metric.COMPACTED, "Written by compaction")
          .put(Metric.CACHE_HIT_RATE, "Block cache hits")
          .put(Metric.BLOCKS_READ, "Blocks read per read")
          .buildOrThrow();

  /** These say nothing where all data was in memory. */
  private static final Set<Metric> OF_STORAGE =
      Set.of(Metric.CACHED_SHARE, Metric.BYTES_READ, Metric.MAJOR_FAULTS);

  private record Row(String store, String work, CellResult result) {}

  private CostTable() {}

  /** Empty where no cell has a cost. */
  static Optional<Table> of(StudyPart part) {
    List<Row> rows = new ArrayList<>();
    for (Scenario scenario : part.scenarios()) {
      scenario
          .cells()
          .forEach(one -> rows.add(new Row(scenario.labelOf(one), scenario.name(), one)));
    }
    for (CellResult one : part.study().sizeOnly() ? part.cells() : List.<CellResult>of()) {
      rows.add(new Row(part.results().labelOf(one), one.cell().data().valuesText(), one));
    }
    rows.removeIf(row -> !row.result().ok());
    boolean readsStorage =
        CellResult.highest(Lists.transform(rows, Row::result), Metric.BYTES_READ).orElse(0.0) >= 1;
    List<Metric> metrics =
        TITLES.keySet().stream()
            .filter(metric -> rows.stream().anyMatch(row -> row.result().has(Slice.WHOLE, metric)))
            .filter(metric -> readsStorage || !OF_STORAGE.contains(metric))
            .toList();
    TableBuilder<Row> table =
        Table.of(rows, row -> row.result().store())
            .text("Store", Row::store)
            .text("Work", Row::work);
    for (Metric metric : metrics) {
      table.number(requireNonNull(TITLES.get(metric)), row -> figure(row.result(), metric));
    }
    return metrics.isEmpty() ? Optional.empty() : Optional.of(table.build());
  }

  private static String figure(CellResult result, Metric metric) {

    return result
        .ranked(Slice.WHOLE, metric)
        .map(rounds -> rounds.estimate().value())
        .map(value -> Formats.value(metric, value))
        .orElse(Formats.ABSENT);
  }
}
