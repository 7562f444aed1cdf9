package dev.kvbench.diagnosis;

import dev.kvbench.result.CellResult;
import dev.kvbench.spec.Metric;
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
    return cells.stream()
        .filter(result -> !result.cell().workload().writes())
        .flatMap(
            result ->
                result.rounds(Metric.BYTES_READ).byRound().entrySet().stream()
                    .filter(read -> read.getValue() > MUCH_READ * result.cell().data().entrySize())
                    .map(read -> new EvictedRound(result, read.getKey())))
        .toList();
  }
}
