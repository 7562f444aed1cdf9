package dev.kvbench.engine;

import dev.kvbench.model.Counter;
import dev.kvbench.spec.Metric;
import java.util.EnumMap;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** What a store's engine counted between each {@link #start} and {@link #stop}, summed. */
public final class EngineCounters {

  private final Map<Counter, Long> sums = new ConcurrentHashMap<>();

  public void start(Map<Counter, Long> now) {
    now.forEach((counter, value) -> sums.merge(counter, -value, Long::sum));
  }

  public void stop(Map<Counter, Long> now) {
    now.forEach((counter, value) -> sums.merge(counter, value, Long::sum));
  }

  public void reset() {
    sums.clear();
  }

  /**
   * Those of reading, for each of so many reads, and those of writing, for each of so many runs.
   */
  public Map<Metric, Double> figures(long reads, long writingRuns) {
    Map<Metric, Double> figures = new EnumMap<>(Metric.class);
    put(Metric.STALLS, Counter.STALLS, writingRuns, figures);
    put(Metric.STALLED, Counter.STALLED_NANOS, writingRuns, figures);
    put(Metric.COMPACTED, Counter.COMPACTED_BYTES, writingRuns, figures);
    put(Metric.BLOCKS_READ, Counter.BLOCKS_READ, reads, figures);
    long blocks =
        sums.getOrDefault(Counter.CACHE_HITS, 0L) + sums.getOrDefault(Counter.BLOCKS_READ, 0L);
    put(Metric.CACHE_HIT_RATE, Counter.CACHE_HITS, reads == 0 ? 0 : blocks, figures);
    return figures;
  }

  private void put(Metric metric, Counter counter, long over, Map<Metric, Double> figures) {
    Long sum = sums.get(counter);
    if (sum != null && over > 0) {
      // An engine that reports rounded sums can seem to count backwards.
      figures.put(metric, (double) Math.max(0, sum) / over);
    }
  }
}
