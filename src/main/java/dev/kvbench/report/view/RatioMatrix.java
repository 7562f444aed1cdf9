package dev.kvbench.report.view;

import com.fasterxml.jackson.annotation.JsonFormat;
import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonPropertyOrder;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Every pair of one comparison, so that the scripts can pick any two and compute no statistics.
 *
 * @param interval what its intervals are called
 * @param entries the best first, and those without a figure last
 * @param ratios for each entry with a figure, its cost over that of each entry before it; none
 *     where the figures may not be compared
 */
public record RatioMatrix(
    String title,
    String detail,
    String link,
    String interval,
    Axis axis,
    List<Entry> entries,
    List<List<Ratio>> ratios) {
  /** With no value, {@code text} is the status, and {@code cause} says why. */
  @JsonInclude(JsonInclude.Include.NON_EMPTY)
  public record Entry(
      String store, String name, @Nullable Float value, String text, String cause) {}

  /** One round gives no interval. {@code verdict} is one of those in {@code ratios.csv}. */
  @JsonFormat(shape = JsonFormat.Shape.ARRAY)
  @JsonPropertyOrder({"value", "low", "high", "verdict"})
  public record Ratio(float value, @Nullable Float low, @Nullable Float high, String verdict) {}
}
