package dev.kvbench.comparison;

import com.google.common.collect.Iterables;
import com.google.common.collect.Maps;
import dev.kvbench.result.CellResult;
import dev.kvbench.result.Results;
import dev.kvbench.spec.Metric;
import dev.kvbench.stats.Change;
import dev.kvbench.text.OptionsText;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * One figure on the base's side, and on the side that is judged.
 *
 * @param next empty if that side has no such cell
 * @param row names the two, and has no figures
 * @param change empty unless both are usable
 */
public record FigurePair(
    Figure base, Optional<Figure> next, RatioRow row, Optional<Change> change) {
  /** Each store of a run against its baseline, by each figure that ranks them. */
  public static List<FigurePair> ofBaseline(Results results, Rivals rivals) {
    CellResult base = rivals.cells().get(0);
    List<FigurePair> pairs = new ArrayList<>();
    for (Comparison<CellResult> comparison : rivals.comparisons(results)) {
      Metric metric = comparison.metric();
      for (CellResult next : Iterables.skip(rivals.cells(), 1)) {
        String own =
            OptionsText.of(
                Maps.filterEntries(
                    next.cell().labels(),
                    label -> !base.cell().labels().entrySet().contains(label)));
        pairs.add(
            new FigurePair(
                Figure.of(base, metric, results.labelWithVersion(base.store())),
                Optional.of(
                    Figure.of(
                        next,
                        metric,
                        results.labelWithVersion(next.store())
                            + (own.isEmpty() ? "" : ", " + own))),
                RatioRow.of(next.cell(), base.cell(), metric),
                comparison.entries().containsAll(List.of(base, next))
                    ? Optional.of(comparison.between(next, base))
                    : Optional.empty()));
      }
    }
    return pairs;
  }

  /** Whether the base has the figure and the other side has not, for any reason. */
  public boolean missing() {
    return base.usable() && change.isEmpty();
  }

  /** The side that is judged, or the base where that has no such cell. */
  public Figure subject() {
    return next.orElse(base);
  }
}
