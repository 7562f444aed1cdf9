package dev.kvbench.result;

import dev.kvbench.spec.Metric;
import dev.kvbench.spec.Slice;
import dev.kvbench.stats.Estimate;
import dev.kvbench.stats.GateRule;
import java.util.Optional;

/**
 * One figure of a store, against the same figure of its run's baseline.
 *
 * @param rivals the cells that did this work, with the baseline's first
 * @param judgement empty if one of the two lacks the figure
 */
public record BaselineChange(
    Rivals rivals, CellResult next, Metric metric, Optional<GateRule.Judgement> judgement) {

  public CellResult base() {
    return rivals.cells().get(0);
  }

  /** Whether the baseline has the figure, while this store failed, cannot run or reached zero. */
  public boolean missing() {
    return judgement.isEmpty()
        && rivals.rounds(metric).containsKey(base().cell())
        && (!next.ok() || next.has(Slice.WHOLE, metric));
  }

  /** Empty where the baseline cannot do the work, so that there is nothing to fall behind. */
  public Optional<GateRule.Verdict> verdict() {
    if (base().unsupported()) {
      return Optional.empty();
    }
    return Optional.of(
        judgement
            .map(GateRule.Judgement::verdict)
            .orElse(missing() ? GateRule.Verdict.REGRESSED : GateRule.Verdict.INCONCLUSIVE));
  }

  /** This store's figure over the baseline's. */
  public Optional<Estimate> ratio() {
    return judgement.map(known -> metric.higherIsBetter() ? known.cost().inverse() : known.cost());
  }

  public RatioRow row() {
    RatioRow row =
        RatioRow.of(
            next.cell(),
            base().cell(),
            metric,
            missing() ? RatioRow.MISSING : RatioRow.INCONCLUSIVE);
    return ratio().map(known -> row.with(known, metric.higherIsBetter())).orElse(row);
  }
}
