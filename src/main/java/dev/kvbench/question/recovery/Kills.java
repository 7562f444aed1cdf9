package dev.kvbench.question.recovery;

import dev.kvbench.model.Caveat;
import dev.kvbench.model.Durability;
import dev.kvbench.model.StoreFacts;
import dev.kvbench.result.CellResult;
import dev.kvbench.result.Results;
import dev.kvbench.spec.Metric;

/** What the kills of one cell did. */
public record Kills(CellResult result) implements Crashes {
  /** Whether it was to be crashed at a level that its store lacks, or cannot recover at. */
  public static boolean lacksTheLevel(Results results, CellResult result) {
    StoreFacts store = results.storeOf(result);
    Durability level = result.cell().workload().durability();
    return result.cell().crash().isPresent()
        && (!store.durabilities().containsKey(level) || store.has(level, Caveat.NO_RECOVERY));
  }

  public int count() {
    return result.measured().size();
  }

  /** The kills after which it did not open, or could not be read. */
  public long unopened() {
    return count() - total(Metric.OPENED);
  }

  public boolean harmed() {
    return total(Metric.LOST) > 0 || total(Metric.WRONG) > 0 || unopened() > 0;
  }

  /** Whether all that it lost was being overwritten at the kill. */
  public boolean lostOnlyInterrupted() {
    return total(Metric.LOST) == total(Metric.INTERRUPTED)
        && total(Metric.WRONG) == 0
        && unopened() == 0;
  }
}
