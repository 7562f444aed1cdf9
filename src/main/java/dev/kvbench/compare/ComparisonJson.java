package dev.kvbench.compare;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.kvbench.result.BaselineComparison;
import dev.kvbench.result.RatioRow;
import dev.kvbench.stats.GateRule;
import java.math.BigDecimal;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * {@code comparison.json}: the outcome of a gate, for a script to read.
 *
 * @param smallestDetectable null if some figure has too few rounds to tell
 * @param summary the outcome in words
 */
public record ComparisonJson(
    GateRule.Verdict verdict,
    double threshold,
    @Nullable Double smallestDetectable,
    String summary,
    List<Row> changes) {

  /** A row of {@code ratios.csv}, and how the gate judged it; null if it did not. */
  public record Row(@JsonUnwrapped RatioRow ratio, GateRule.@Nullable Verdict gate) {}

  public static final String NAME = "comparison.json";

  /** How every such file starts. */
  public static final String START = "{\n  \"verdict\"";

  public static ComparisonJson of(BaselineComparison run, String summary) {
    return new ComparisonJson(
        run.verdict(),
        fraction(run.baseline().percent()),
        RatioRow.rounded(run.smallestDetectable()),
        summary,
        run.changes().stream()
            .map(change -> new Row(change.row(), change.verdict().orElse(null)))
            .toList());
  }

  private static double fraction(double percent) {
    return BigDecimal.valueOf(percent).movePointLeft(2).doubleValue();
  }
}
