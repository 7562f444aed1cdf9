package dev.kvbench.report;

import dev.kvbench.model.Conditions;
import dev.kvbench.model.Metric;
import dev.kvbench.result.CellResult;
import dev.kvbench.result.Results;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** The state of the caches, and the memory that some cells had. */
final class CacheNote {
  private CacheNote() {}

  /** Empty if none of the cells was measured. */
  static String of(Results results, List<CellResult> cells) {
    List<Conditions> given =
        cells.stream().flatMap(result -> Stream.ofNullable(result.conditions())).toList();
    if (given.isEmpty()) {
      return "";
    }
    long cache = given.stream().mapToLong(Conditions::cacheBytes).max().orElseThrow();
    long onHeap = given.stream().mapToLong(Conditions::heapCacheBytes).max().orElseThrow();
    return pageCache(results, cells)
        + " A store's own cache may take "
        + (given.stream().anyMatch(some -> some.cacheBytes() != cache) ? "up to " : "")
        + Formats.bytes((double) cache)
        + (onHeap == cache ? "" : ", or " + Formats.bytes((double) onHeap) + " on the heap")
        + ".";
  }

  private static String pageCache(Results results, List<CellResult> cells) {
    long cap = results.study(cells.get(0).cell().study()).memoryCap();
    Optional<String> cold =
        CellResult.highest(cells, Metric.RESIDENT)
            .map(
                share ->
                    "After eviction, at most %s%% of a cold store's files were in the page cache; opening it read up to %s%% back in."
                        .formatted(
                            Formats.percent(share),
                            Formats.percent(
                                CellResult.highest(cells, Metric.PRELOADED).orElse(0.0))));
    if (cap > 0) {
      return "Each worker was capped at %s, page cache included.%s"
          .formatted(Formats.bytes((double) cap), cold.map(text -> " " + text).orElse(""));
    }
    boolean fits =
        cells.stream()
            .allMatch(
                result ->
                    result.cell().data().flatBytes() < results.environmentOf(result).memoryBytes());
    return cold.orElse(fits ? "Warm page cache." : "The data is larger than memory.");
  }
}
