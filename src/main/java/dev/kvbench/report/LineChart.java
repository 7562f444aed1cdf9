package dev.kvbench.report;

import com.fasterxml.jackson.annotation.JsonIgnore;
import com.fasterxml.jackson.annotation.JsonInclude;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A line for each store, for {@code line-option.js} to draw.
 *
 * @param across what the horizontal axis measures; null where it has names, such as p50 and p90
 * @param steps the places on that axis
 */
public record LineChart(
    @JsonIgnore String title,
    @JsonIgnore String description,
    Axis axis,
    @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable Axis across,
    List<Step> steps,
    List<Line> rows)
    implements Drawing {
  public record Step(double at, String name) {}

  /**
   * One store.
   *
   * @param store its place in the run, which gives its colour and its toggle
   * @param points one for each step
   */
  public record Line(String label, int store, List<Point> points) {}

  /**
   * With no value, {@code text} says why.
   *
   * @param paused true where garbage collection paused the store; else null
   */
  @JsonInclude(JsonInclude.Include.NON_NULL)
  public record Point(@Nullable Double value, String text, @Nullable Boolean paused) {
    Point(@Nullable Double value, String text) {
      this(value, text, null);
    }
  }
}
