package dev.kvbench.plan;

import dev.kvbench.spec.Cell;
import dev.kvbench.spec.Operation;
import java.util.Collection;
import java.util.List;

/** One store's part of one round: a load, the cells that are measured on it, and its deletion. */
public record Step(int round, List<Cell> cells) {
  /** The cell whose job makes the data set. */
  public Cell load() {
    return cells.get(0).load();
  }

  /** Whether the load is itself one of the measured cells, as a bulk write is. */
  public boolean measuresLoad() {
    return load().operation() == Operation.WRITE && cells.contains(load());
  }

  public static long samplesIn(Collection<Step> steps) {
    return steps.stream().mapToLong(step -> step.cells().size()).sum();
  }
}
