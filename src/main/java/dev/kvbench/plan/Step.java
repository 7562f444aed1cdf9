package dev.kvbench.plan;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.HashMultiset;
import com.google.common.collect.Multiset;
import dev.kvbench.spec.Cell;
import dev.kvbench.spec.Operation;
import dev.kvbench.stats.Groups;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * A part of one round: loads, the cells that are measured on them, and their deletion. It has
 * several data sets if their stores are to take turns.
 */
public record Step(int round, List<Cell> cells) {
  /** The same work, with one data set in each step. */
  public List<Step> byDataSet() {
    return Groups.of(cells, Cell::dataSetKey).stream()
        .map(served -> new Step(round, served))
        .toList();
  }

  /**
   * The groups of cells that may take turns, with loads first. No two in a group share a data set.
   */
  public List<List<Cell>> rivals() {
    Multiset<Object> seen = HashMultiset.create();
    Map<Cell, Object> groups = new HashMap<>();
    for (Cell cell : cells) {
      Object work = cell.traffic().isPresent() ? cell.workload() : cell.operation();
      groups.put(cell, List.of(work, seen.add(List.of(work, cell.dataSetKey()), 1)));
    }
    return Groups.of(cells, cell -> requireNonNull(groups.get(cell))).stream()
        .sorted(Comparator.comparing(rivals -> rivals.get(0).operation() != Operation.WRITE))
        .toList();
  }

  /** The cell whose job makes the first data set. */
  public Cell load() {
    return cells.get(0).load();
  }

  /** Whether that load is itself one of the measured cells, as a bulk write is. */
  public boolean measuresLoad() {
    return load().operation() == Operation.WRITE && cells.contains(load());
  }

  public static long samplesIn(Collection<Step> steps) {
    return steps.stream().mapToLong(step -> step.cells().size()).sum();
  }
}
