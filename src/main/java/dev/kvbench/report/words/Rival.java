package dev.kvbench.report.words;

import dev.kvbench.model.StoreFacts;
import dev.kvbench.result.CellResult;
import dev.kvbench.result.Outcome;
import dev.kvbench.result.Results;
import dev.kvbench.spec.Metric;
import dev.kvbench.spec.Slice;
import dev.kvbench.stats.Estimate;
import dev.kvbench.stats.Rounds;
import java.util.List;
import java.util.Optional;

/**
 * One entry of a comparison: a store, or a store with some settings.
 *
 * @param cells those that its figure is made of
 * @param figure empty where it has none
 * @param status in a word or two, why it has no figure
 * @param cause the same in full; may be empty
 */
public record Rival(
    StoreFacts store,
    String name,
    List<CellResult> cells,
    Optional<Rounds> figure,
    String status,
    String cause) {
  public static Rival of(
      Results results, String name, CellResult result, Slice slice, Metric metric) {
    return new Rival(
        results.storeOf(result),
        name,
        List.of(result),
        result.ranked(slice, metric),
        Formats.absence(result, slice, metric),
        result.problem().map(Outcome.Unmeasured::explanation).orElse(""));
  }

  /** The id of its store. */
  public String id() {
    return store.id();
  }

  public Estimate estimate() {
    return figure.orElseThrow().estimate();
  }

  /** Whether it lacks the figure although it could have had it. */
  boolean fellOut() {
    return figure.isEmpty()
        && !status.equals(Formats.ABSENT)
        && cells.stream()
            .flatMap(result -> result.problem().stream())
            .allMatch(Outcome.Unmeasured::fault);
  }

  /** Why it has no figure, for a chart. */
  public String reason() {
    return cause.isEmpty() ? status : status + ": " + cause;
  }
}
