package dev.kvbench.report;

import com.fasterxml.jackson.annotation.JsonIgnore;
import com.fasterxml.jackson.annotation.JsonInclude;
import com.google.common.collect.Streams;
import dev.kvbench.stats.Estimate;
import java.util.List;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Rows of dots, ready for {@code chart-option.js} to draw.
 *
 * @param entries turns a time per entry into one per pass; 0 where there is no pass
 * @param span values that the axis must include, so that charts of a kind share a scale
 */
public record Chart(
    @JsonIgnore String title,
    @JsonIgnore String description,
    Axis axis,
    long entries,
    List<Double> span,
    List<Row> rows)
    implements Drawing {

  /**
   * A line of the chart.
   *
   * @param store the store's place in the run, which gives its colour and its toggle
   * @param value null where there is no figure; {@code text} then gives the status
   * @param unsettled a write's puts and commits alone
   * @param passText {@code text} for a whole pass
   * @param details the lines shown on hover
   */
  @JsonInclude(JsonInclude.Include.NON_NULL)
  public record Row(
      String label,
      int store,
      @Nullable Double value,
      Estimate.@Nullable Interval interval,
      @Nullable Double unsettled,
      String text,
      @Nullable String passText,
      List<String> details) {

    DoubleStream drawn() {
      Stream<Double> ends =
          Stream.ofNullable(interval).flatMap(range -> Stream.of(range.low(), range.high()));
      return Streams.concat(Stream.ofNullable(value), Stream.ofNullable(unsettled), ends)
          .mapToDouble(Double::doubleValue);
    }
  }
}
