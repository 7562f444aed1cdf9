package dev.kvbench.comparison;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import com.google.common.collect.Maps;
import dev.kvbench.result.RowKey;
import dev.kvbench.spec.Cell;
import dev.kvbench.spec.Metric;
import dev.kvbench.stats.Change;
import dev.kvbench.stats.Difference;
import dev.kvbench.stats.Estimate;
import dev.kvbench.text.OptionsText;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A row of {@code ratios.csv}, and a change in {@code comparison.json}.
 *
 * @param ratio {@code store} over {@code against}; null if one of them has no figure
 */
public record RatioRow(
    @JsonUnwrapped RowKey key,
    Metric metric,
    String store,
    String against,
    @Nullable Double ratio,
    @Nullable Double low,
    @Nullable Double high,
    String verdict) {

  /** The baseline has the figure, and the other side's cell has not. */
  public static final String MISSING = "missing";

  /** The baseline has the figure, and the other side has no such cell. */
  public static final String NO_LONGER_RUN = "no longer run";

  private static final MathContext DIGITS = new MathContext(4);

  /** Of two cells of a run, without figures. */
  public static RatioRow of(Cell one, Cell against, Metric metric) {
    Map<String, String> shared =
        Maps.difference(one.labelsAndSpread(), against.labelsAndSpread()).entriesInCommon();
    return of(RowKey.of(one, shared), metric, nameOf(one, shared), nameOf(against, shared));
  }

  public static RatioRow of(RowKey key, Metric metric, String store, String against) {
    return new RatioRow(
        key, metric, store, against, null, null, null, Difference.INCONCLUSIVE.toString());
  }

  /** The same with a ratio, and the difference that its interval shows. */
  public RatioRow with(Change change) {
    Estimate known = Direction.of(metric).ratioOf(change);
    return new RatioRow(
        key,
        metric,
        store,
        against,
        rounded(known.value()),
        known.interval().map(range -> rounded(range.low())).orElse(null),
        known.interval().map(range -> rounded(range.high())).orElse(null),
        change.difference().toString());
  }

  public RatioRow withVerdict(String other) {
    return new RatioRow(key, metric, store, against, ratio, low, high, other);
  }

  /** As many digits as the files keep; null for what is no number. */
  public static @Nullable Double rounded(double value) {
    return Double.isFinite(value) ? BigDecimal.valueOf(value).round(DIGITS).doubleValue() : null;
  }

  /** The store's id, and then any setting in which it differs from the other. */
  private static String nameOf(Cell cell, Map<String, String> shared) {
    return (cell.store()
            + " "
            + OptionsText.of(Maps.filterKeys(cell.labels(), name -> !shared.containsKey(name))))
        .strip();
  }
}
