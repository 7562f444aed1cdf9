package dev.kvbench.report;

import com.fasterxml.jackson.annotation.JsonIgnore;
import java.util.List;

/**
 * Time against size on disk, each over that of the defaults, for {@code scatter-option.js} to draw.
 */
public record ScatterChart(
    @JsonIgnore String title, @JsonIgnore String description, String timeName, List<Row> rows)
    implements Drawing {

  /** {@code store} is a place in the run, which gives its colour and its toggle. */
  public record Row(String label, int store, boolean faint, List<Dot> dots) {}

  /** {@code details} are the lines shown on hover. */
  public record Dot(double disk, double time, List<String> details) {}
}
