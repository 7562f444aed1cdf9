package dev.kvbench.comparison;

import dev.kvbench.result.CellResult;
import dev.kvbench.spec.Cell;
import dev.kvbench.spec.DataShape;
import dev.kvbench.spec.Workload;
import dev.kvbench.stats.Groups;
import java.util.List;
import java.util.Map;

/**
 * Equal for the cells that did the same work. They may differ in their store and its own options.
 */
public record WorkKey(
    String study, DataShape data, Workload workload, Map<String, String> settings) {
  public static WorkKey of(Cell cell) {
    return new WorkKey(cell.study(), cell.data(), cell.workload(), cell.settings());
  }

  public static WorkKey of(CellResult result) {
    return of(result.cell());
  }

  /** The cells of each work, in the order of the run. */
  public static List<List<CellResult>> group(List<CellResult> cells) {
    return Groups.of(cells, WorkKey::of);
  }
}
