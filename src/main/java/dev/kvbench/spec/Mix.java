package dev.kvbench.spec;

import com.google.common.collect.ImmutableSortedMap;
import com.google.common.collect.Maps;
import dev.kvbench.model.BadInputException;
import dev.kvbench.text.Counts;
import java.util.Map;

/**
 * What traffic consists of. A size that no action of the mix uses is 0.
 *
 * @param percents each action's share of the operations; they add up to 100
 * @param missPercent the share of the lookups that ask for an absent key
 * @param minScan a scan's length is uniform from this to {@code maxScan}; both are 0 for scans of
 *     the whole store
 * @param merge whether an update reads its entry first, as one that changes a single field must
 * @param hotKeys the percentage of the entries that gets {@code hotShare} percent of the draws
 * @param prefixLength the most entries in a prefix scan; 0 for all
 * @param rangeLength the entries in each deleted range
 */
public record Mix(
    Map<Action, Double> percents,
    double missPercent,
    Distribution distribution,
    int minScan,
    int maxScan,
    boolean merge,
    double hotKeys,
    double hotShare,
    int multiGetSize,
    int prefixLength,
    int rangeLength) {

  /** Shares that differ by less than this are equal. */
  private static final double ROUNDING = 1e-6;

  public Mix {
    percents = ImmutableSortedMap.copyOf(Maps.filterValues(percents, percent -> percent > 0));
  }

  /** A mix with no hot keys, batches, prefixes or ranges. */
  public Mix(
      Map<Action, Double> percents,
      double missPercent,
      Distribution distribution,
      int minScan,
      int maxScan,
      boolean merge) {
    this(percents, missPercent, distribution, minScan, maxScan, merge, 0, 0, 0, 0, 0);
  }

  /** The shares that these settings give. They must add up to 100. */
  static Map<Action, Double> sharesIn(Map<String, String> settings) {
    Map<Action, Double> percents =
        Maps.transformValues(Settings.SHARES, share -> share.find(settings).orElse(0.0));
    double sum = percents.values().stream().mapToDouble(Double::doubleValue).sum();
    if (Math.abs(sum - 100) >= ROUNDING) {
      throw new BadInputException(
          "the mix adds up to " + Counts.plain(sum) + "%; make its shares add up to 100");
    }
    return ImmutableSortedMap.copyOf(Maps.filterValues(percents, percent -> percent > 0));
  }

  /** With {@code wholeScans}, a scan reads the whole store and has no length. */
  static Mix of(Map<Action, Double> percents, Map<String, String> settings, boolean wholeScans) {
    long length = Settings.LENGTH.get(settings);
    long longest = wholeScans || !percents.containsKey(Action.SCAN) ? 0 : length;
    long shortest = longest == 0 ? 0 : Settings.MIN_LENGTH.find(settings).orElse(longest);
    if (shortest > longest) {
      throw new BadInputException(
          "minLength cannot be '%s'; give at most the length, %s"
              .formatted(shortest, Counts.format(longest)));
    }
    Distribution distribution = Settings.DISTRIBUTION.get(settings);
    return new Mix(
        percents,
        Settings.MISS.get(settings),
        distribution,
        (int) shortest,
        (int) longest,
        Settings.MERGE.get(settings),
        distribution.hasHotKeys() ? Settings.HOT_KEYS.get(settings) : 0,
        distribution.hasHotKeys() ? Settings.HOT_SHARE.get(settings) : 0,
        percents.containsKey(Action.MULTI_GET) ? multiGetSize(percents, settings) : 0,
        percents.containsKey(Action.PREFIX_SCAN)
            ? Settings.LENGTH.find(settings).orElse(0L).intValue()
            : 0,
        percents.containsKey(Action.DELETE_RANGE) ? (int) length : 0);
  }

  /** The same with other shares. */
  Mix with(Map<Action, Double> others) {
    return new Mix(
        others,
        missPercent,
        distribution,
        minScan,
        maxScan,
        merge,
        hotKeys,
        hotShare,
        multiGetSize,
        prefixLength,
        rangeLength);
  }

  Mix withoutMerge() {
    return new Mix(
        percents,
        missPercent,
        distribution,
        minScan,
        maxScan,
        false,
        hotKeys,
        hotShare,
        multiGetSize,
        prefixLength,
        rangeLength);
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

  public boolean deletes() {
    return has(Action.DELETE) || has(Action.DELETE_RANGE);
  }

  /** The entries that an operation adds on average, less those that it deletes. */
  double gain() {
    return (percentOf(Action.INSERT)
            - percentOf(Action.DELETE)
            - percentOf(Action.DELETE_RANGE) * rangeLength)
        / 100;
  }

  /** Whether it deletes more entries than it inserts. */
  public boolean shrinks() {
    return 100 * gain() < -ROUNDING;
  }

  public boolean scansAll() {
    return has(Action.SCAN) && maxScan == 0;
  }

  public boolean needsOrder() {
    return has(Action.SCAN) || has(Action.PREFIX_SCAN) || has(Action.DELETE_RANGE);
  }

  /** Whether it makes single lookups. */
  public boolean looksUp() {
    return has(Action.READ) || has(Action.READ_MODIFY_WRITE) || (merge && has(Action.UPDATE));
  }

  /** Where nothing is written, a batch can only mean one of lookups. */
  private static int multiGetSize(Map<Action, Double> percents, Map<String, String> settings) {
    Setting<Long> size = Settings.MULTI_GET_SIZE;
    return size.find(settings)
        .or(
            () ->
                Settings.BATCH_SIZE
                    .find(settings)
                    .filter(batch -> percents.keySet().stream().noneMatch(Action::writes))
                    .map(
                        batch ->
                            size.type().parser().apply("a batch of lookups", batch.toString())))
        .orElseGet(() -> size.get(settings))
        .intValue();
  }
}
