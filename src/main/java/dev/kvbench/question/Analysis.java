package dev.kvbench.question;

import com.google.common.collect.Maps;
import dev.kvbench.comparison.Rivals;
import dev.kvbench.result.CellResult;
import dev.kvbench.result.Results;
import dev.kvbench.spec.Cell;
import dev.kvbench.spec.Mode;
import dev.kvbench.spec.Question;
import dev.kvbench.stats.StoppingRule;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** How one kind of question is answered. {@code answer.Analyses} lists them all. */
public interface Analysis<Q extends Question> {
  Class<Q> type();

  /** The question, if these cells ask it without any flag. */
  default Optional<Q> askedBy(Mode mode, List<Cell> cells) {
    return Optional.empty();
  }

  /** Refuses cells that cannot answer it. */
  default void check(Q question, List<Cell> cells) {}

  /**
   * For a run that adds rounds: how well each set of rivals is known. Usually that is by their
   * ranking.
   */
  default Map<Rivals, List<StoppingRule.Progress>> progress(
      Q question, Results results, StoppingRule rule) {
    return Maps.toMap(
        Rivals.in(results),
        rivals ->
            rivals
                .mainComparison(results)
                .map(comparison -> comparison.progress(rule))
                .orElse(List.of()));
  }

  /** The rivals that need no more rounds, although others do. */
  default List<CellResult> beaten(Results results, Rivals rivals, StoppingRule rule) {
    return List.of();
  }

  Answer answer(Q question, Results results);
}
