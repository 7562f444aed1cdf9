package dev.kvbench.result;

import com.google.common.collect.ImmutableSortedMap;
import dev.kvbench.spec.Cause;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Where the time of one round of one cell went.
 *
 * @param turns the nanoseconds for each entry or call, in each turn; none if it was measured whole
 * @param phases the milliseconds that each command to its worker took, summed by name
 * @param slowCalls the summed undisturbed latency of its slow calls, in nanoseconds
 */
public record Breakdown(List<Double> turns, Map<String, Long> phases, Map<Cause, Long> slowCalls) {
  public static final Breakdown NONE = new Breakdown(List.of(), Map.of(), Map.of());

  public Breakdown {
    phases = ImmutableSortedMap.copyOf(phases);
    slowCalls = ImmutableSortedMap.copyOf(slowCalls);
  }

  public long millis() {
    return phases.values().stream().mapToLong(Long::longValue).sum();
  }

  public Breakdown withPhase(String name, long millis) {
    Map<String, Long> all = new HashMap<>(phases);
    all.put(name, millis);
    return withTimes(turns, all);
  }

  public Breakdown withTimes(List<Double> turnNanos, Map<String, Long> phaseMillis) {
    return new Breakdown(turnNanos, phaseMillis, slowCalls);
  }
}
