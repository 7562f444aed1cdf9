package dev.kvbench.report.words;

import dev.kvbench.diagnosis.Shortfall;
import dev.kvbench.result.CellResult;
import dev.kvbench.result.Results;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Traffic whose figures may not be those of a service that keeps running. */
public record TrafficWarnings(Results results, List<CellResult> cells) {
  public List<String> all() {
    return Stream.of(
            note(
                "A longer run may be slower for %s. A round wrote fewer entries than the store held, left over a tenth of its work for later, or kept getting slower. Raise --seconds, or lower --entries.",
                Shortfall.NO_STEADY_STATE),
            note(
                "There were more threads than cores for %s, so waiting for a core counts as latency.",
                Shortfall.MORE_THREADS_THAN_CORES))
        .flatMap(Optional::stream)
        .toList();
  }

  private Optional<String> note(String text, Shortfall shortfall) {
    List<CellResult> flagged = shortfall.among(results, cells);
    return flagged.isEmpty()
        ? Optional.empty()
        : Optional.of(
            text.formatted(
                flagged.size() == cells.stream().filter(CellResult::ok).count()
                    ? "all stores"
                    : Words.stores(results, flagged)));
  }
}
