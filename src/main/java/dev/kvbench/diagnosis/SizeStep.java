package dev.kvbench.diagnosis;

import com.google.common.collect.Streams;
import dev.kvbench.result.CellResult;
import dev.kvbench.result.Conditions;
import dev.kvbench.spec.DataShape;
import java.util.Comparator;
import java.util.List;

/** Two neighbouring value sizes of one store, of which the larger takes far more disk. */
public record SizeStep(CellResult below, CellResult above) {
  /** Two value sizes are neighbours if they are one byte, or this factor, apart. */
  private static final double NEAR = 1.01;

  private static final double LEAST_GROWTH = 1.05;

  /** A value this near to a page step could be trimmed to fit below it. */
  private static final double TRIMMED = 0.98;

  /** The steps among the writes of one store, by value size. */
  public static List<SizeStep> in(List<CellResult> writes) {
    List<CellResult> sorted =
        writes.stream()
            .filter(CellResult::ok)
            .sorted(Comparator.comparingInt(SizeStep::valueSize))
            .toList();
    return Streams.zip(sorted.stream(), sorted.stream().skip(1), SizeStep::new)
        .filter(step -> step.ofNeighbours() && step.growth() >= LEAST_GROWTH)
        .toList();
  }

  /** Whether its values lie just past a step that the store itself declares. */
  public static boolean isJustPastOne(CellResult result) {
    Conditions given = result.conditions();
    DataShape data = result.cell().data();
    return given != null && data.uniform() && given.pageStep() >= TRIMMED * data.valueSize();
  }

  /** The factor by which the disk for each byte of data grows. */
  public double growth() {
    return above.diskOverFlat() / below.diskOverFlat();
  }

  private boolean ofNeighbours() {
    return valueSize(above) <= Math.max(valueSize(below) + 1, valueSize(below) * NEAR);
  }

  private static int valueSize(CellResult result) {
    return result.cell().data().valueSize();
  }
}
