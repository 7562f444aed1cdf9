package dev.kvbench.plan;

import dev.kvbench.spec.Cell;
import dev.kvbench.spec.DataShape;
import dev.kvbench.spec.StoreSpec;
import dev.kvbench.spec.ValueContent;
import dev.kvbench.spec.Workload;
import dev.kvbench.stats.Groups;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Cells that do the same work in several studies. Only the first is measured, and the others get
 * its samples. Equal cells within one study are each measured.
 *
 * @param copies for each measured cell, the cells that get its samples
 * @param copied all the cells that get another's samples
 */
public record SharedCells(Map<Cell, List<Cell>> copies, Set<Cell> copied) {
  public static SharedCells of(Experiment experiment) {
    Map<Cell, List<Cell>> copies = new HashMap<>();
    Set<Cell> copied = new HashSet<>();
    for (List<Cell> equal :
        Groups.of(experiment.supported(), cell -> Measurement.of(cell, experiment))) {
      List<Cell> others = Groups.firsts(equal, Cell::study).stream().skip(1).toList();
      if (!others.isEmpty()) {
        copies.put(equal.get(0), others);
        copied.addAll(others);
      }
    }
    return new SharedCells(copies, copied);
  }

  /** The cell, and all that get its samples. */
  List<Cell> servedBy(Cell cell) {
    return Stream.concat(Stream.of(cell), copies.getOrDefault(cell, List.of()).stream()).toList();
  }

  boolean involves(Cell cell) {
    return copies.containsKey(cell) || copied.contains(cell);
  }

  /** Everything that affects a measurement. Labels and the study's name do not. */
  private record Measurement(
      StoreSpec store,
      DataShape data,
      ValueContent content,
      Workload workload,
      long memoryCap,
      boolean sizeOnly) {
    static Measurement of(Cell cell, Experiment experiment) {
      return new Measurement(
          cell.storeSpec(),
          cell.data(),
          cell.content(),
          cell.workload(),
          experiment.capOf(cell),
          experiment.studyOf(cell).sizeOnly());
    }
  }
}
