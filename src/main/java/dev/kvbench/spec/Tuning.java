package dev.kvbench.spec;

import java.util.List;
import java.util.Map;

/**
 * What a search of a store's options found. Its figures chose the winner, so they flatter it. The
 * run that holds this measures the winner anew.
 *
 * @param command repeats the search
 * @param size how many settings there are, the defaults among them
 * @param winner the options in which the best candidate differs from the defaults
 * @param noise the standard deviation of the log of one sample; 0 if no candidate had two
 * @param settingsFile the winner's settings in a file of the library's own; else empty
 */
public record Tuning(
    Goal goal,
    String command,
    long size,
    List<Trial> trials,
    Map<String, String> winner,
    double noise,
    String settingsFile) {

  /** Where a run's folder has the settings file. */
  public static final String FILE = "OPTIONS";

  /** The comment above each line of that file that the defaults do not have. */
  public static final String CHANGED = "  # Changed by kvbench tune:";

  /**
   * One candidate. Its figures are ratios to the defaults', so lower is better, and 0 if unknown.
   *
   * @param cost by the goal
   * @param time for each operation, or at a fixed rate its p99
   * @param failure why it has no figures; else empty
   */
  public record Trial(
      Map<String, String> options,
      int samples,
      double cost,
      double time,
      double disk,
      String failure) {}
}
