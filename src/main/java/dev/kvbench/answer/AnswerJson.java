package dev.kvbench.answer;

import dev.kvbench.diagnosis.SlowCause;
import dev.kvbench.question.Answer;
import dev.kvbench.question.gate.GateAnswer;
import dev.kvbench.question.level.LevelAnalysis;
import dev.kvbench.question.level.ServiceVerdicts;
import dev.kvbench.result.Results;
import dev.kvbench.spec.Question;
import dev.kvbench.stats.Verdict;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * {@code answer.json}: the answer of a command, for a script to read. docs/result-files.md defines
 * its fields.
 */
public record AnswerJson(
    String question,
    boolean decided,
    String text,
    @Nullable String store,
    Map<String, String> excluded,
    Map<String, String> causes,
    @Nullable String next) {
  public static final String NAME = "answer.json";

  /** How every such file starts. */
  public static final String START = "{\n  \"question\"";

  /** The answer to the first question of the run that is saved in {@code folder}. */
  public static AnswerJson of(Results results, Path folder, String text) {
    Question question = results.run().question();
    return of(
        question.kind(),
        Analyses.answer(question, results),
        text,
        results.run().excluded(),
        causesIn(results),
        NextRun.of(results, folder).map(NextRun::command).orElse(null));
  }

  /** That of a comparison of runs. */
  public static AnswerJson of(GateAnswer answer, String text) {
    return of("gate", answer, text, Map.of(), Map.of(), null);
  }

  private static AnswerJson of(
      String question,
      Answer answer,
      String text,
      Map<String, String> excluded,
      Map<String, String> causes,
      @Nullable String next) {
    return new AnswerJson(
        question, answer.decided(), text, answer.store().orElse(null), excluded, causes, next);
  }

  /**
   * Of a store's cells, the first that did not meet its levels counts, or else the first of all.
   */
  private static Map<String, String> causesIn(Results results) {
    Map<String, String> causes = new TreeMap<>();
    results.cells().stream()
        .filter(result -> results.isBenchmark() && result.ok())
        .sorted(
            Comparator.comparing(
                result ->
                    !LevelAnalysis.judges(result.cell())
                        || ServiceVerdicts.of(result) == Verdict.PASSED))
        .forEach(
            result ->
                SlowCause.of(result)
                    .ifPresent(cause -> causes.putIfAbsent(result.store(), cause.toString())));
    return causes;
  }
}
