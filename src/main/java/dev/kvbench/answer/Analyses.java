package dev.kvbench.answer;

import com.google.common.collect.ImmutableList;
import dev.kvbench.comparison.Rivals;
import dev.kvbench.question.Analysis;
import dev.kvbench.question.Answer;
import dev.kvbench.question.gate.GateAnalysis;
import dev.kvbench.question.level.LevelAnalysis;
import dev.kvbench.question.projection.ProjectionAnalysis;
import dev.kvbench.question.rank.RankAnalysis;
import dev.kvbench.question.recovery.RecoveryAnalysis;
import dev.kvbench.question.smoketest.SmoketestAnalysis;
import dev.kvbench.question.tune.TuneAnalysis;
import dev.kvbench.result.CellResult;
import dev.kvbench.result.Results;
import dev.kvbench.spec.Cell;
import dev.kvbench.spec.Mode;
import dev.kvbench.spec.Question;
import dev.kvbench.stats.StoppingRule;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Finds the analysis of each kind of question. */
public final class Analyses {
  /** Where cells ask several questions, the earlier in this list leads. */
  private static final ImmutableList<Analysis<?>> ALL =
      ImmutableList.of(
          new TuneAnalysis(),
          new GateAnalysis(),
          new SmoketestAnalysis(),
          new ProjectionAnalysis(),
          new LevelAnalysis(),
          new RecoveryAnalysis(),
          new RankAnalysis());

  private Analyses() {}

  /**
   * The question of the flags, and then those of the cells. A ranking is asked only if nothing else
   * is.
   */
  public static List<Question> questionsOf(Question ofFlags, Mode mode, List<Cell> cells) {
    List<Question> all =
        Stream.<Question>concat(
                Stream.of(ofFlags).filter(one -> !(one instanceof Question.Rank)),
                ALL.stream().flatMap(analysis -> analysis.askedBy(mode, cells).stream()))
            .toList();
    return all.isEmpty() ? List.of(ofFlags) : all;
  }

  /** Refuses cells that cannot answer the question. */
  public static void check(Question question, List<Cell> cells) {
    of(question).check(question, cells);
  }

  public static Map<Rivals, List<StoppingRule.Progress>> progress(
      Results results, StoppingRule rule) {
    Question question = results.run().question();
    return of(question).progress(question, results, rule);
  }

  public static List<CellResult> beaten(Results results, Rivals rivals, StoppingRule rule) {
    return of(results.run().question()).beaten(results, rivals, rule);
  }

  public static Answer answer(Question question, Results results) {
    return of(question).answer(question, results);
  }

  /** That of all the run's questions. A failure goes before doubt. */
  public static int exitCode(Results results) {
    return results.run().questions().stream()
        .mapToInt(question -> answer(question, results).exitCode(results.run().strict()))
        .filter(code -> code > 0)
        .min()
        .orElse(0);
  }

  @SuppressWarnings("unchecked") // Its type is that of the question.
  private static Analysis<Question> of(Question question) {
    return (Analysis<Question>)
        ALL.stream()
            .filter(analysis -> analysis.type().isInstance(question))
            .findFirst()
            .orElseThrow();
  }
}
