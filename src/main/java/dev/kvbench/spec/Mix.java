package dev.kvbench.spec;

import com.google.common.collect.ImmutableSortedMap;
import com.google.common.collect.Maps;
import dev.kvbench.model.BadInputException;
import dev.kvbench.text.Counts;
import java.util.Map;

/**
 * What traffic consists of.
 *
 * @param percents each action's share of the operations; they add up to 100
 * @param missPercent the share of the reads that ask for an absent key
 * @param minScan a scan's length is uniform from this to {@code maxScan}; both are 0 for scans of
 *     the whole store
 * @param merge whether an update reads its entry first, as one that changes a single field must
 */
public record Mix(
    Map<Action, Double> percents,
    double missPercent,
    Distribution distribution,
    int minScan,
    int maxScan,
    boolean merge) {
  public Mix {
    percents = ImmutableSortedMap.copyOf(Maps.filterValues(percents, percent -> percent > 0));
  }

  /** With {@code wholeScans}, a scan reads the whole store and has no length. */
  static Mix of(Map<String, String> settings, boolean wholeScans) {
    Map<Action, Double> percents =
        Maps.transformValues(Settings.SHARES, share -> share.find(settings).orElse(0.0));
    double sum = percents.values().stream().mapToDouble(Double::doubleValue).sum();
    if (Math.abs(sum - 100) >= 1e-6) {
      throw new BadInputException(
          "the mix adds up to " + Counts.plain(sum) + "%; make its shares add up to 100");
    }
    long longest =
        wholeScans || percents.getOrDefault(Action.SCAN, 0.0) == 0
            ? 0
            : Settings.LENGTH.get(settings);
    long shortest = longest == 0 ? 0 : Settings.MIN_LENGTH.find(settings).orElse(longest);
    if (shortest > longest) {
      throw new BadInputException(
          "minLength cannot be '%s'; give at most the length, %s"
              .formatted(shortest, Counts.format(longest)));
    }
    return new Mix(
        percents,
        Settings.MISS.get(settings),
        Settings.DISTRIBUTION.get(settings),
        (int) shortest,
        (int) longest,
        Settings.MERGE.get(settings));
  }

  public double percentOf(Action action) {
    return percents.getOrDefault(action, 0.0);
  }

  public boolean has(Action action) {
    return percents.containsKey(action);
  }

  public boolean writes() {
    return percents.keySet().stream().anyMatch(Action::writes);
  }

  /** The share of the operations that write. */
  public double writePercent() {
    return percents.keySet().stream().filter(Action::writes).mapToDouble(this::percentOf).sum();
  }

  public boolean overwrites() {
    return has(Action.UPDATE) || has(Action.READ_MODIFY_WRITE);
  }

  public boolean scansAll() {
    return has(Action.SCAN) && maxScan == 0;
  }

  public boolean looksUp() {
    return has(Action.READ) || has(Action.READ_MODIFY_WRITE) || (merge && has(Action.UPDATE));
  }
}
