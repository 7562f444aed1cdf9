package dev.kvbench.report.view;

import java.util.List;

/**
 * Latency against rate, for {@code probe-option.js} to draw.
 *
 * @param limit in nanoseconds, drawn as a line
 */
public record ProbeChart(long limit, String limitName, List<Row> rows) implements Chart {
  public record Row(String label, String store, List<Dot> dots) {}

  /** {@code details} are the lines of its tooltip. */
  public record Dot(long rate, long latency, boolean passed, List<String> details) {}
}
