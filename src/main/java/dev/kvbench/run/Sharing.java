package dev.kvbench.run;

import dev.kvbench.model.Cell;
import dev.kvbench.model.Groups;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/**
 * The cells that several studies ask for, of which only the first is measured. Twins within one
 * study are its author's wish, and each is measured.
 *
 * @param borrowers for each cell that is measured for others too, those others
 */
record Sharing(Map<Cell, List<Cell>> borrowers, Set<Cell> borrowing) {
  static Sharing of(Plan plan) {
    Map<Cell, List<Cell>> borrowers = new HashMap<>();
    Set<Cell> borrowing = new HashSet<>();
    for (List<Cell> twins : Groups.of(plan.supported(), cell -> workOf(cell, plan))) {
      List<Cell> others =
          Groups.of(twins, Cell::study).stream().skip(1).map(ofOne -> ofOne.get(0)).toList();
      if (!others.isEmpty()) {
        borrowers.put(twins.get(0), others);
        borrowing.addAll(others);
      }
    }
    return new Sharing(borrowers, borrowing);
  }

  /** The cell, and all that get its samples. */
  List<Cell> servedBy(Cell cell) {
    return Stream.concat(Stream.of(cell), borrowers.getOrDefault(cell, List.of()).stream())
        .toList();
  }

  boolean involves(Cell cell) {
    return borrowers.containsKey(cell) || borrowing.contains(cell);
  }

  /** All that a worker is told, without the names that only tell cells apart. */
  private static Object workOf(Cell cell, Plan plan) {
    return List.of(
        new Cell(
            "",
            cell.store(),
            cell.operation(),
            cell.data(),
            cell.threads(),
            cell.storeOptions(),
            cell.traffic()),
        plan.jvmFlagsOf(cell),
        plan.capOf(cell),
        plan.studyOf(cell).sizeOnly());
  }
}
