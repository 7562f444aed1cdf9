package dev.kvbench.compare;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.kvbench.result.BaselineComparison;
import dev.kvbench.result.RatioRow;
import dev.kvbench.stats.GateRule;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * {@code comparison.json}: the outcome of a gate, for a script to read.
 *
 * @param smallestDetectable null if some figure has too few rounds to tell
 * @param summary the outcome in words
 * @param overall the means of changes over several cells
 */
public record ComparisonJson(
    GateRule.Verdict verdict,
    double threshold,
    @Nullable Double smallestDetectable,
    String summary,
    List<Row> changes,
    List<Row> overall) {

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
            .toList(),
        run.overall().stream()
            .map(mean -> new Row(mean.row(), mean.regressed() ? GateRule.Verdict.REGRESSED : null))
            .toList());
  }

  public static ComparisonJson of(Gate gate, String summary) {
    History history = gate.history();
    Set<Change> undecided = Set.copyOf(gate.undecided());
    List<Row> rows = new ArrayList<>();
    for (Change change : history.changes()) {
      RatioRow row =
          rowOf(change.base(), "").with(change.estimate(), change.base().higherIsBetter());
      // The interval is that of this figure alone, and the test allows for all of them.
      boolean called =
          !history.smoketest() && (change.significant() || row.verdict().equals("equivalent"));
      rows.add(
          new Row(
              called ? row : row.withVerdict(RatioRow.INCONCLUSIVE),
              history.smoketest() || undecided.contains(change)
                  ? GateRule.Verdict.INCONCLUSIVE
                  : gate.isPassedBy(change)
                      ? GateRule.Verdict.PASSED
                      : GateRule.Verdict.REGRESSED));
    }
    for (History.Pair pair : history.withoutRatio()) {
      rows.add(
          pair.lost()
              ? new Row(rowOf(pair.base(), RatioRow.MISSING), GateRule.Verdict.REGRESSED)
              : new Row(rowOf(pair.base(), RatioRow.INCONCLUSIVE), null));
    }
    History.onlyIn(history.base(), history.last())
        .forEach(
            figure ->
                rows.add(
                    new Row(
                        rowOf(figure, RatioRow.NO_LONGER_RUN),
                        figure.usable() ? GateRule.Verdict.REGRESSED : null)));
    double detectable =
        history.changes().stream()
            .mapToDouble(
                change ->
                    change
                        .test()
                        .map(test -> test.smallestVisible() - 1)
                        .orElse(Double.POSITIVE_INFINITY))
            .max()
            .orElse(Double.POSITIVE_INFINITY);
    return new ComparisonJson(
        gate.verdict(),
        fraction(gate.percent()),
        RatioRow.rounded(detectable),
        summary,
        rows,
        List.of());
  }

  private static RatioRow rowOf(Figure figure, String verdict) {
    return new RatioRow(
        figure.row(),
        figure.name().metric(),
        figure.storeId(),
        figure.storeId(),
        null,
        null,
        null,
        verdict);
  }

  private static double fraction(double percent) {
    return BigDecimal.valueOf(percent).movePointLeft(2).doubleValue();
  }
}
