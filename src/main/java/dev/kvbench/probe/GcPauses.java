package dev.kvbench.probe;

import com.google.common.collect.ImmutableList;
import dev.kvbench.spec.Metric;
import java.lang.management.GarbageCollectorMXBean;
import java.lang.management.ManagementFactory;
import java.util.Map;

/** The pauses for which garbage collection has stopped this JVM's threads. */
public record GcPauses(long count, long millis) {
  public static final GcPauses NONE = new GcPauses(0, 0);

  /** ZGC and Shenandoah also report whole cycles, which run beside the other threads. */
  private static final ImmutableList<GarbageCollectorMXBean> PAUSING =
      ManagementFactory.getGarbageCollectorMXBeans().stream()
          .filter(collector -> !collector.getName().endsWith("Cycles"))
          .collect(ImmutableList.toImmutableList());

  public static GcPauses soFar() {
    return new GcPauses(
        PAUSING.stream().mapToLong(GarbageCollectorMXBean::getCollectionCount).sum(),
        PAUSING.stream().mapToLong(GarbageCollectorMXBean::getCollectionTime).sum());
  }

  /** Without a stream, because a timed loop calls it. */
  static long countSoFar() {
    long count = 0;
    for (int place = 0; place < PAUSING.size(); place++) {
      count += PAUSING.get(place).getCollectionCount();
    }
    return count;
  }

  public GcPauses plus(GcPauses more) {
    return new GcPauses(count + more.count, millis + more.millis);
  }

  public GcPauses since(GcPauses earlier) {
    return new GcPauses(count - earlier.count, millis - earlier.millis);
  }

  public Map<Metric, Double> figures() {
    return Map.of(Metric.GC_PAUSES, (double) count, Metric.GC_PAUSED, 1e6 * millis);
  }
}
