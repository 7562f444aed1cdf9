package dev.kvbench.question.recovery;

import dev.kvbench.model.Durability;
import dev.kvbench.result.CellResult;
import dev.kvbench.spec.Metric;

/** What the power cuts of one cell did. */
public record PowerCuts(CellResult result) implements Crashes {
  /** Only a synced commit promises that nothing is lost. */
  public static boolean isFailure(Metric ofAnImage, Durability level) {
    return ofAnImage != Metric.INTACT
        && (ofAnImage != Metric.LOST_LATEST || level == Durability.COMMIT);
  }

  /** The images that were corrupt, or had lost a synced commit. */
  public long failures() {
    return Metric.OF_AN_IMAGE.stream()
        .filter(kind -> isFailure(kind, level()))
        .mapToLong(this::total)
        .sum();
  }

  public boolean failed() {
    return failures() > 0;
  }
}
