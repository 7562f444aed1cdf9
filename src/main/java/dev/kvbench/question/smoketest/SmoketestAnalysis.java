package dev.kvbench.question.smoketest;

import dev.kvbench.model.Durability;
import dev.kvbench.question.Analysis;
import dev.kvbench.question.Answer;
import dev.kvbench.question.recovery.RecoveryAnswer;
import dev.kvbench.result.CellResult;
import dev.kvbench.result.Results;
import dev.kvbench.spec.Cell;
import dev.kvbench.spec.Mode;
import dev.kvbench.spec.Question;
import java.util.List;
import java.util.Optional;

/** Sorts the stores by whether they did their work. */
public final class SmoketestAnalysis implements Analysis<Question.Smoketest> {
  @Override
  public Class<Question.Smoketest> type() {
    return Question.Smoketest.class;
  }

  @Override
  public Optional<Question.Smoketest> askedBy(Mode mode, List<Cell> cells) {
    return Optional.of(new Question.Smoketest()).filter(any -> mode == Mode.SMOKETEST);
  }

  @Override
  public SmoketestAnswer answer(Question.Smoketest question, Results results) {
    RecoveryAnswer recovery = RecoveryAnswer.of(results, results.started());
    List<String> failed =
        results.started().stream()
            .filter(CellResult::failed)
            .map(CellResult::store)
            .distinct()
            .toList();
    List<String> working =
        results.started().stream()
            .filter(CellResult::ok)
            .map(CellResult::store)
            .distinct()
            .filter(
                store ->
                    !failed.contains(store)
                        && !recovery.harmed(store, Durability.NONE)
                        && !recovery.lostSyncedCommits(store))
            .toList();
    return new SmoketestAnswer(working, failed, recovery, results.complete());
  }

  /** A store that supports none of the work, or lost writes in a crash, is in neither list. */
  public record SmoketestAnswer(
      List<String> working, List<String> failed, RecoveryAnswer recovery, boolean decided)
      implements Answer {}
}
