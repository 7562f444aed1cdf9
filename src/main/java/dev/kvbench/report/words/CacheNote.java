package dev.kvbench.report.words;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.kvbench.comparison.WorkKey;
import dev.kvbench.diagnosis.EvictedRound;
import dev.kvbench.result.CellResult;
import dev.kvbench.result.Conditions;
import dev.kvbench.result.Results;
import dev.kvbench.spec.Metric;
import dev.kvbench.stats.Groups;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** The state of the caches, and the memory that some cells had. */
public final class CacheNote {
  private static final int MOST_NAMED = 6;

  private CacheNote() {}

  /** Empty if none of the cells was measured. */
  public static String of(Results results, List<CellResult> cells) {
    List<CellResult> measured =
        cells.stream().filter(result -> result.conditions() != null).toList();
    if (measured.isEmpty()) {
      return "";
    }
    String difference = difference(results, cells);
    long most = measured.stream().mapToLong(CacheNote::budgetOf).max().orElseThrow();
    return pageCache(results, cells)
        + " "
        + (difference.isEmpty()
            ? "A store's own cache may take "
                + (measured.stream().anyMatch(result -> budgetOf(result) != most) ? "up to " : "")
                + Formats.bytes((double) most)
                + "."
            : difference);
  }

  /** Empty if the stores that got the same work also got the same budget. */
  static String difference(Results results, List<CellResult> cells) {
    List<CellResult> measured =
        cells.stream().filter(result -> result.conditions() != null).toList();
    Stream<String> byStore =
        WorkKey.group(measured).stream()
            .map(rivals -> Groups.of(rivals, CacheNote::budgetOf))
            .filter(budgets -> budgets.size() > 1)
            .flatMap(List::stream)
            .map(
                alike ->
                    Formats.bytes((double) budgetOf(alike.get(0)))
                        + " for "
                        + Words.stores(results, alike));
    Stream<String> byHeap =
        measured.stream()
            .map(result -> requireNonNull(result.conditions()))
            .filter(given -> given.heapCacheBytes() < given.cacheBytes())
            .max(Comparator.comparingLong(Conditions::cacheBytes))
            .map(
                given ->
                    "a cache off the heap may take %s, and one on the heap only %s (a larger -Xmx or a smaller cacheBudget makes them equal)"
                        .formatted(
                            Formats.bytes((double) given.cacheBytes()),
                            Formats.bytes((double) given.heapCacheBytes())))
            .stream();
    String text = Stream.concat(byStore, byHeap).distinct().collect(joining("; "));
    return text.isEmpty() ? "" : "Cache budgets differ: " + text + ".";
  }

  private static long budgetOf(CellResult result) {
    return requireNonNull(result.conditions()).cacheBytes();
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
    return cold.orElse(fits ? warm(results, cells) : "The data is larger than memory.");
  }

  private static String warm(Results results, List<CellResult> cells) {
    List<String> evicted =
        EvictedRound.in(results.isBenchmark() ? cells : List.of()).stream()
            .map(
                one ->
                    "%s %s (round %d)"
                        .formatted(
                            results.labelOf(one.result()),
                            one.result().cell().operation(),
                            one.round()))
            .toList();
    return evicted.isEmpty()
        ? "Warm page cache."
        : "The page cache was not always warm. These read from storage, which counts in their times: %s."
            .formatted(Words.brief(evicted, MOST_NAMED, "and"));
  }
}
