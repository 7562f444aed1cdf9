package dev.kvbench.spec;

import com.google.common.collect.ImmutableSortedMap;
import com.google.common.collect.Maps;
import java.util.Map;

/**
 * What a trace holds.
 *
 * @param digest of its operations, whatever the layout or compression of its file
 * @param actions how many of each there are; every plain write counts as an update
 * @param misses the reads that find nothing
 * @param loaded the keys that a store holds before the replay
 * @param emptyWrites the writes of no bytes, each of which stores one
 * @param stored the keys that ever have a value, each at its largest
 */
public record TraceFacts(
    String digest,
    Map<Action, Long> actions,
    long misses,
    long loaded,
    long emptyWrites,
    int longestKey,
    int largestValue,
    DataShape stored) {
  public TraceFacts {
    actions = ImmutableSortedMap.copyOf(actions);
  }

  public long operations() {
    return actions.values().stream().mapToLong(Long::longValue).sum();
  }

  public Mix mix() {
    long operations = operations();
    return new Mix(
        Maps.transformValues(actions, count -> 100.0 * count / operations),
        100.0 * misses / Math.max(1, actions.getOrDefault(Action.READ, 0L)),
        Distribution.UNIFORM,
        0,
        0,
        false);
  }

  /** The name of the folder, in a run's scratch folder, that holds its operation files. */
  public String folder() {
    return "trace-" + digest;
  }
}
