package dev.kvbench.question.projection;

import dev.kvbench.question.Analysis;
import dev.kvbench.question.Answer;
import dev.kvbench.result.Results;
import dev.kvbench.spec.Cell;
import dev.kvbench.spec.Mode;
import dev.kvbench.spec.Question;
import dev.kvbench.spec.Settings;
import java.util.List;
import java.util.Optional;

/** Extends the cells that were measured at several sizes. */
public final class ProjectionAnalysis implements Analysis<Question.Projection> {
  @Override
  public Class<Question.Projection> type() {
    return Question.Projection.class;
  }

  @Override
  public Optional<Question.Projection> askedBy(Mode mode, List<Cell> cells) {
    return Optional.of(new Question.Projection())
        .filter(
            any ->
                mode == Mode.BENCHMARK
                    && cells.stream()
                        .anyMatch(cell -> Settings.PROJECT.find(cell.settings()).isPresent()));
  }

  @Override
  public ProjectionAnswer answer(Question.Projection question, Results results) {
    List<Projection> stores = Projection.in(results, results.started());
    return new ProjectionAnswer(
        stores,
        results.complete()
            && results.run().rounds() > 1
            && stores.stream().noneMatch(one -> one.figures().isEmpty()));
  }

  /** It is decided once every store has figures from more than one round. */
  public record ProjectionAnswer(List<Projection> stores, boolean decided) implements Answer {}
}
