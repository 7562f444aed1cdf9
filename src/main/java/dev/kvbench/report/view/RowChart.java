package dev.kvbench.report.view;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.kvbench.stats.Estimate;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A dot with its interval in each row, for {@code row-chart.js} to draw.
 *
 * @param span values that the axis must include, so that charts of a kind share a scale
 * @param limit a value to draw a line at
 * @param groupsFamilies whether the stores of a family share one row until the reader opens it
 * @param legend what a dot and its line are; null for a figure and its 95% interval
 */
@JsonInclude(JsonInclude.Include.NON_NULL)
public record RowChart(
    Axis axis,
    List<Double> span,
    @Nullable Double limit,
    boolean groupsFamilies,
    @Nullable String legend,
    List<Row> rows)
    implements Chart {
  public RowChart(
      Axis axis,
      List<Double> span,
      @Nullable Double limit,
      boolean groupsFamilies,
      List<Row> rows) {
    this(axis, span, limit, groupsFamilies, null, rows);
  }

  public RowChart(Axis axis, @Nullable Double limit, List<Row> rows) {
    this(axis, List.of(), limit, false, rows);
  }

  /** For a chart of ratios, whose intervals have their own level. */
  public RowChart ofRatios(String interval) {
    return withLegend("A dot is the ratio, and its line the " + interval + ".");
  }

  public RowChart withLegend(String text) {
    return new RowChart(axis, span, limit, groupsFamilies, text, rows);
  }

  /**
   * One row.
   *
   * @param detail a second line under the label; may be empty
   * @param store its id, which gives the colour and hides the row; may be empty
   * @param value null where there is no figure; {@code text} then says why
   * @param unsettled a write's puts and commits alone
   */
  @JsonInclude(JsonInclude.Include.NON_EMPTY)
  public record Row(
      String label,
      String detail,
      String store,
      @Nullable Float value,
      @Nullable Float low,
      @Nullable Float high,
      @Nullable Float unsettled,
      String text) {
    public static Row of(String label, String store, Estimate figure, String text) {
      return new Row(
          label,
          "",
          store,
          (float) figure.value(),
          figure.interval().map(range -> (float) range.low()).orElse(null),
          figure.interval().map(range -> (float) range.high()).orElse(null),
          null,
          text);
    }

    public static Row absent(String label, String store, String why) {
      return new Row(label, "", store, null, null, null, null, why);
    }

    /** Rows with no value go last. */
    public static Comparator<Row> byValue(Comparator<Double> order) {
      return Comparator.comparing((Row row) -> row.value == null)
          .thenComparing(row -> row.value == null ? 0.0 : row.value.doubleValue(), order);
    }

    public Row withUnsettled(double nanos) {
      return new Row(label, detail, store, value, low, high, (float) nanos, text);
    }

    public Row withDetail(String more) {
      return new Row(label, more, store, value, low, high, unsettled, text);
    }
  }
}
