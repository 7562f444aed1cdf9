package dev.kvbench.report.view;

import java.util.List;

/** Time against size on disk, for {@code scatter-option.js} to draw. */
public record ScatterChart(
    String timeName, Axis timeAxis, String diskName, Axis diskAxis, List<Dot> rows)
    implements Chart {
  /**
   * One store, or one of its settings.
   *
   * @param label may be empty
   * @param faint whether another dot is the better choice
   * @param details the lines of its tooltip
   */
  public record Dot(
      String label, String store, boolean faint, double disk, double time, List<String> details) {}
}
