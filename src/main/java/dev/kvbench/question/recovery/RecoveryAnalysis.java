package dev.kvbench.question.recovery;

import dev.kvbench.question.Analysis;
import dev.kvbench.result.Results;
import dev.kvbench.spec.Cell;
import dev.kvbench.spec.Mode;
import dev.kvbench.spec.Operation;
import dev.kvbench.spec.Question;
import java.util.List;
import java.util.Optional;

/** It answers a benchmark that only kills stores or cuts their power. */
public final class RecoveryAnalysis implements Analysis<Question.Recovery> {
  @Override
  public Class<Question.Recovery> type() {
    return Question.Recovery.class;
  }

  @Override
  public Optional<Question.Recovery> askedBy(Mode mode, List<Cell> cells) {
    return Optional.of(new Question.Recovery())
        .filter(
            any ->
                mode == Mode.BENCHMARK
                    && !cells.isEmpty()
                    && cells.stream().allMatch(cell -> cell.operation() == Operation.RECOVER));
  }

  @Override
  public RecoveryAnswer answer(Question.Recovery question, Results results) {
    return RecoveryAnswer.of(results, results.started());
  }
}
