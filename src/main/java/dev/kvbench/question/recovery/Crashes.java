package dev.kvbench.question.recovery;

import dev.kvbench.model.Durability;
import dev.kvbench.result.CellResult;
import dev.kvbench.spec.Metric;

/** The kills or the power cuts of one cell. Counts are sums over rounds: one loss is a loss. */
public sealed interface Crashes permits Kills, PowerCuts {
  CellResult result();

  default String store() {
    return result().store();
  }

  /** Whether it has figures. */
  default boolean ok() {
    return result().ok();
  }

  default Durability level() {
    return result().cell().workload().durability();
  }

  default long total(Metric metric) {
    return result().total(metric);
  }
}
