package dev.kvbench.diagnosis;

import dev.kvbench.result.CellResult;
import dev.kvbench.result.Outcome;
import dev.kvbench.spec.Cell;
import dev.kvbench.spec.Metric;
import java.util.ArrayList;
import java.util.List;

/**
 * A round of reads that went to storage. A system can evict cached files although it has free
 * memory, as some virtual machines do.
 */
public record EvictedRound(CellResult result, int round) {
  /** Of an entry's size, for each operation. Loading classes and libraries reads far less. */
  private static final double MUCH_READ = 0.1;

  /** For cells that should have had a warm page cache. */
  public static List<EvictedRound> in(List<CellResult> cells) {
    List<EvictedRound> evicted = new ArrayList<>();
    for (CellResult result : cells) {
      for (int round = 1; round <= result.measured().size(); round++) {
        if (readMuch(result.cell(), result.measured().get(round - 1))) {
          evicted.add(new EvictedRound(result, round));
        }
      }
    }
    return evicted;
  }

  /** Work that writes is left out, since it may read its own files back. */
  public static boolean readMuch(Cell cell, Outcome.Measured round) {
    return !cell.workload().writes()
        && round.figure(Metric.BYTES_READ).orElse(0.0) > MUCH_READ * cell.data().entrySize();
  }
}
