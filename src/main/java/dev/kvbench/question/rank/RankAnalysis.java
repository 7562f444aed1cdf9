package dev.kvbench.question.rank;

import dev.kvbench.comparison.Leaders;
import dev.kvbench.comparison.Rivals;
import dev.kvbench.question.Analysis;
import dev.kvbench.question.Answer;
import dev.kvbench.result.CellResult;
import dev.kvbench.result.Results;
import dev.kvbench.spec.Question;
import dev.kvbench.stats.StoppingRule;
import java.util.List;
import java.util.Optional;

/** It answers a run that asks nothing else. */
public final class RankAnalysis implements Analysis<Question.Rank> {
  @Override
  public Class<Question.Rank> type() {
    return Question.Rank.class;
  }

  @Override
  public List<CellResult> beaten(Results results, Rivals rivals, StoppingRule rule) {
    return rivals
        .mainComparison(results)
        .map(comparison -> comparison.beaten(rule))
        .orElse(List.of());
  }

  @Override
  public RankAnswer answer(Question.Rank question, Results results) {
    // The user's own mix leads a report that also has other studies.
    List<Rivals> all = Rivals.in(results);
    List<Rivals> own =
        all.stream()
            .filter(rivals -> results.study(rivals.cells().get(0).cell().study()).ownTraffic())
            .toList();
    Leaders leaders = Leaders.among(results, own.isEmpty() ? all : own);
    return new RankAnswer(
        results.complete() && !results.hasFaults() && leaders.decided(), leaders.winner());
  }

  /** It recommends a store only if that won every comparison of stores. */
  public record RankAnswer(boolean decided, Optional<String> store) implements Answer {}
}
