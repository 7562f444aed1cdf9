package dev.kvbench.report.words;

import dev.kvbench.result.CellResult;
import dev.kvbench.result.Results;
import dev.kvbench.spec.Metric;
import dev.kvbench.spec.Part;
import dev.kvbench.spec.Slice;
import dev.kvbench.spec.Workload;
import dev.kvbench.text.Counts;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Traffic whose figures may not be those of a service that keeps running. */
public record TrafficWarnings(Results results, List<CellResult> cells) {
  /** A store that leaves more than this share of its work for later was still falling behind. */
  private static final double MOST_DEFERRED = 0.1;

  public List<String> all() {
    return !results.isBenchmark()
        ? List.of()
        : Stream.of(
                note(
                    "Not shown to be in a steady state, since a round wrote fewer entries than the store held, or left over a tenth of its work for later: %s. Raise --seconds, or lower --entries.",
                    TrafficWarnings::unsteady),
                note(
                    "Ran with more threads than the machine has cores, so waiting for a core counts as latency: %s.",
                    this::lacksCores))
            .flatMap(Optional::stream)
            .toList();
  }

  /** Compaction and garbage show their cost only once the loaded entries have been written over. */
  private static boolean unsteady(CellResult result) {
    Workload workload = result.cell().workload();
    if (!workload.writes()
        || workload.timeLimit() == 0
        || !result.has(Slice.WHOLE, Metric.SAMPLES)) {
      return false;
    }
    Slice writes = new Slice(Part.WRITE, null);
    double calls = result.meanOrZero(Slice.WHOLE, Metric.SAMPLES);
    double written =
        result.has(writes, Metric.SAMPLES)
            ? result.meanOrZero(writes, Metric.SAMPLES)
            : result.slices().stream().anyMatch(slice -> slice.part() != null) ? 0 : calls;
    return written < result.cell().data().entries()
        || calls * result.meanOrZero(Slice.WHOLE, Metric.SETTLE)
            > MOST_DEFERRED * 1e9 * workload.timeLimit();
  }

  private boolean lacksCores(CellResult result) {
    int writers =
        result
            .cell()
            .workload()
            .match(
                pass -> 0,
                traffic -> traffic.backgroundRate() > 0 ? 1 : 0,
                replay -> 0,
                recovery -> 0);
    return result.cell().threads() + writers > results.environmentOf(result).cores();
  }

  private Optional<String> note(String text, Predicate<CellResult> test) {
    List<CellResult> measured = cells.stream().filter(CellResult::ok).toList();
    List<CellResult> flagged = measured.stream().filter(test).toList();
    return flagged.isEmpty()
        ? Optional.empty()
        : Optional.of(
            text.formatted(
                flagged.size() == measured.size()
                    ? "all cells"
                    : Counts.of(flagged.size(), "cell") + " of " + Words.stores(results, flagged)));
  }
}
