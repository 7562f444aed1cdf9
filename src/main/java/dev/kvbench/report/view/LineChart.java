package dev.kvbench.report.view;

import com.fasterxml.jackson.annotation.JsonInclude;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A line for each store, for {@code line-option.js} to draw.
 *
 * @param across what the horizontal axis measures; null where it has names, such as p50 and p90
 * @param steps the places on that axis
 */
public record LineChart(
    Axis axis,
    @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable Axis across,
    List<Tick> steps,
    List<Line> rows)
    implements Chart {
  public record Tick(double at, String name) {}

  /** {@code points} has one for each step. */
  public record Line(String label, String store, List<Point> points) {}

  /**
   * With no value, {@code text} says why.
   *
   * @param paused true where garbage collection paused the store; else null
   */
  @JsonInclude(JsonInclude.Include.NON_NULL)
  public record Point(@Nullable Double value, String text, @Nullable Boolean paused) {
    public Point(@Nullable Double value, String text) {
      this(value, text, null);
    }
  }

  /** Its points, with a column for each step. */
  public Table table() {
    TableBuilder<Line> table = Table.of(rows, Line::store).text("Store", Line::label);
    IntStream.range(0, steps.size())
        .forEach(
            place ->
                table.number(steps.get(place).name(), line -> line.points().get(place).text()));
    return table.build();
  }
}
