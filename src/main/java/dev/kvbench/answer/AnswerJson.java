package dev.kvbench.answer;

import dev.kvbench.question.Answer;
import dev.kvbench.question.gate.GateAnswer;
import dev.kvbench.result.Results;
import dev.kvbench.spec.Question;
import dev.kvbench.text.Names;
import java.nio.file.Path;
import java.util.Map;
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
    boolean resumable = (!results.complete() || results.hasFaults()) && results.parts().isEmpty();
    return of(
        question.kind(),
        Analyses.answer(question, results),
        text,
        resumable
            ? results.run().command() + " --resume --out " + Names.shellWord(folder.toString())
            : null);
  }

  /** That of a comparison of runs. */
  public static AnswerJson of(GateAnswer answer, String text) {
    return of("gate", answer, text, null);
  }

  private static AnswerJson of(String question, Answer answer, String text, @Nullable String next) {
    return new AnswerJson(
        question, answer.decided(), text, answer.store().orElse(null), Map.of(), Map.of(), next);
  }
}
