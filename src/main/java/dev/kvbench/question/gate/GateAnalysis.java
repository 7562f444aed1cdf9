package dev.kvbench.question.gate;

import com.google.common.collect.Lists;
import com.google.common.collect.Maps;
import dev.kvbench.comparison.FigurePair;
import dev.kvbench.comparison.Gate;
import dev.kvbench.comparison.Rivals;
import dev.kvbench.model.BadInputException;
import dev.kvbench.question.Analysis;
import dev.kvbench.result.CellResult;
import dev.kvbench.result.Results;
import dev.kvbench.spec.Cell;
import dev.kvbench.spec.Question;
import dev.kvbench.stats.StoppingRule;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Holds the stores of one run against its baseline. */
public final class GateAnalysis implements Analysis<Question.Gate> {
  @Override
  public Class<Question.Gate> type() {
    return Question.Gate.class;
  }

  @Override
  public void check(Question.Gate question, List<Cell> cells) {
    if (cells.stream().noneMatch(cell -> cell.store().equals(question.baseline()))) {
      throw new BadInputException(
          "--baseline " + question.baseline() + " is not measured; add it to --store");
    }
    if (!judgesAny(question, cells)) {
      throw new BadInputException(
          "no other store does the work of --baseline "
              + question.baseline()
              + "; add one to --store");
    }
  }

  /** Whether the baseline has a rival among these cells. */
  public static boolean judgesAny(Question.Gate question, List<Cell> cells) {
    return !Rivals.against(question.baseline(), cells, cell -> cell).isEmpty();
  }

  /** With a threshold of the user's, a figure needs rounds until its verdict is safe. */
  @Override
  public Map<Rivals, List<StoppingRule.Progress>> progress(
      Question.Gate question, Results results, StoppingRule rule) {
    if (!question.enforced()) {
      return Analysis.super.progress(question, results, rule);
    }
    Gate gate = Gate.withinRun(results, question.percent());
    return Maps.toMap(
        Rivals.ofBaseline(results),
        rivals ->
            FigurePair.ofBaseline(results, rivals).stream()
                .flatMap(pair -> gate.progressOf(pair, rule).stream())
                .toList());
  }

  /** A shard that got none of the gate's cells has nothing to fail. */
  @Override
  public GateAnswer answer(Question.Gate question, Results results) {
    return new GateAnswer(
        Gate.withinRun(results, question.percent()),
        question.enforced() && !isIdleShard(question, results),
        !results.isBenchmark()
            ? Optional.of(GateAnswer.Obstacle.SMOKETEST)
            : !results.complete()
                ? Optional.of(GateAnswer.Obstacle.UNFINISHED)
                : Optional.of(GateAnswer.Obstacle.SHARD_MISSING)
                    .filter(any -> results.lacksAShard()));
  }

  /** Empty unless the run has a baseline, and cells to hold against it. */
  public static Optional<GateAnswer> answerIn(Results results) {
    return results.run().question() instanceof Question.Gate question
            && !isIdleShard(question, results)
        ? Optional.of(new GateAnalysis().answer(question, results))
        : Optional.empty();
  }

  private static boolean isIdleShard(Question.Gate question, Results results) {
    return results.run().shard().count() > 1
        && !judgesAny(question, Lists.transform(results.cells(), CellResult::cell));
  }
}
