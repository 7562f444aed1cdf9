package dev.kvbench.report.words;

import dev.kvbench.stats.Estimate;
import java.util.List;
import java.util.function.Supplier;

/** Says how large a change could hide behind "no clear change". Each list has one ratio or more. */
public final class Missed {
  /** It would print as +0.0%. */
  private static final double NEGLIGIBLE = 1.0005;

  private Missed() {}

  /** These are changes in cost. It is empty if none could have been missed. */
  public static String regression(List<Estimate> costs) {
    if (costs.stream().allMatch(cost -> cost.interval().isPresent())
        && highest(costs) < NEGLIGIBLE) {
      return "";
    }
    return ifBounded(
        costs,
        () ->
            "A change for the worse of up to %s could have been missed."
                .formatted(Formats.change(highest(costs))));
  }

  /** For ratios that matter either way. */
  public static String effect(List<Estimate> ratios) {
    return ifBounded(
        ratios,
        () ->
            "An effect of %s to %s could have been missed."
                .formatted(
                    Formats.ratio(ratios.stream().mapToDouble(Estimate::low).min().orElseThrow()),
                    Formats.ratio(highest(ratios))));
  }

  private static double highest(List<Estimate> ratios) {
    return ratios.stream().mapToDouble(Estimate::high).max().orElseThrow();
  }

  private static String ifBounded(List<Estimate> ratios, Supplier<String> bound) {
    return ratios.stream()
            .allMatch(
                ratio ->
                    ratio
                        .interval()
                        .filter(range -> !Formats.isTooWide(ratio.value(), range))
                        .isPresent())
        ? bound.get()
        : "The rounds are too few or too noisy to rule out a large change.";
  }
}
