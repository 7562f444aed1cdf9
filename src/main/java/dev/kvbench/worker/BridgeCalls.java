package dev.kvbench.worker;

import static java.util.Objects.requireNonNull;

import dev.kvbench.spec.Action;
import dev.kvbench.spec.DataShape;
import dev.kvbench.spec.Mix;
import dev.kvbench.spec.Traffic;
import java.util.Map;
import java.util.TreeMap;

/**
 * The calls that one operation of traffic makes on average, on a store behind the bridge. Such a
 * store looks up a batch key by key.
 *
 * @param walks for each length of a cursor's walk, how many there are
 * @param writesPerCommit at least one
 */
record BridgeCalls(double lookups, double writes, long writesPerCommit, Map<Long, Double> walks) {
  /** With {@code deletesRanges}, a range crosses as one write. Otherwise it is walked. */
  static BridgeCalls of(Traffic traffic, DataShape data, boolean deletesRanges) {
    Mix mix = traffic.mix();
    long keysOfARange = deletesRanges ? 1 : mix.rangeLength();
    double overwrites = shareOf(mix, Action.UPDATE) + shareOf(mix, Action.READ_MODIFY_WRITE);
    double lookups =
        shareOf(mix, Action.READ)
            + shareOf(mix, Action.READ_MODIFY_WRITE)
            + shareOf(mix, Action.MULTI_GET) * mix.multiGetSize()
            + (mix.merge() ? overwrites : 0);
    double writes =
        mix.writePercent() / 100 + shareOf(mix, Action.DELETE_RANGE) * (keysOfARange - 1);
    Map<Long, Double> walks = new TreeMap<>();
    for (Action action : mix.percents().keySet()) {
      long length = lengthOfWalk(action, mix, data);
      if (length > 0 && !(deletesRanges && action == Action.DELETE_RANGE)) {
        walks.merge(length, shareOf(mix, action), Double::sum);
      }
    }
    return new BridgeCalls(
        lookups, writes, Math.max(1, Math.round(traffic.batchSize() * writes)), walks);
  }

  private static double shareOf(Mix mix, Action action) {
    return mix.percentOf(action) / 100;
  }

  /** The entries that a cursor visits in one such operation. */
  private static long lengthOfWalk(Action action, Mix mix, DataShape data) {
    return switch (action) {
      case SCAN -> mix.scansAll() ? data.entries() : (mix.minScan() + mix.maxScan()) / 2;
      case PREFIX_SCAN -> {
        long whole =
            Math.max(1, data.entries() / requireNonNull(data.keys().template()).prefixes());
        yield mix.prefixLength() == 0 ? whole : Math.min(whole, mix.prefixLength());
      }
      case DELETE_RANGE -> mix.rangeLength();
      case READ, MULTI_GET, INSERT, UPDATE, READ_MODIFY_WRITE, DELETE -> 0;
    };
  }
}
