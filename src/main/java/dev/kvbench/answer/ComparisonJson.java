package dev.kvbench.answer;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.kvbench.comparison.Check;
import dev.kvbench.comparison.Gate;
import dev.kvbench.comparison.RatioRow;
import dev.kvbench.question.gate.GateAnswer;
import dev.kvbench.stats.Verdict;
import java.math.BigDecimal;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * {@code comparison.json}: the outcome of a gate, for a script to read.
 *
 * @param smallestDetectable null if some figure has too few rounds to tell
 * @param summary the outcome in words
 * @param overall the means of changes over several cells
 */
public record ComparisonJson(
    String verdict,
    double threshold,
    @Nullable Double smallestDetectable,
    String summary,
    List<Row> changes,
    List<Row> overall) {
  /** A row of {@code ratios.csv}, and how the gate judged it; null if it did not. */
  public record Row(@JsonUnwrapped RatioRow ratio, @Nullable String gate) {}

  public static final String NAME = "comparison.json";

  /** How every such file starts. */
  public static final String START = "{\n  \"verdict\"";

  public static ComparisonJson of(GateAnswer answer, String summary) {
    Gate gate = answer.gate();
    Function<Check, Row> row =
        check ->
            new Row(gate.rowOf(check), check.verdict().map(ComparisonJson::wordFor).orElse(null));
    return new ComparisonJson(
        wordFor(answer.verdict()),
        BigDecimal.valueOf(gate.percent()).movePointLeft(2).doubleValue(),
        RatioRow.rounded(gate.smallestDetectable()),
        summary,
        gate.checks().stream().map(row).toList(),
        gate.means().stream().map(row).toList());
  }

  /** A gate that fails has regressed. */
  public static String wordFor(Verdict verdict) {
    return verdict == Verdict.FAILED ? "regressed" : verdict.toString();
  }
}
