package dev.kvbench.report;

import com.fasterxml.jackson.annotation.JsonIgnore;
import java.util.List;

/**
 * Latency against rate, for {@code probe-option.js} to draw.
 *
 * @param limit in nanoseconds, drawn as a line
 */
public record ProbeChart(
    @JsonIgnore String title,
    @JsonIgnore String description,
    long limit,
    String limitName,
    List<Row> rows)
    implements Drawing {
  /** {@code store} is its place in the run, which gives its colour and its toggle. */
  public record Row(String label, int store, List<Dot> dots) {}

  /** {@code details} are the lines shown on hover. */
  public record Dot(long rate, long latency, boolean passed, List<String> details) {}
}
