package dev.kvbench.spec;

import java.util.Locale;
import java.util.Optional;
import java.util.Set;

/** What {@code tune} improves. */
public enum Goal {
  THROUGHPUT,
  P99,
  DISK,
  MEMORY;

  /** The figure of a workload that counts towards it; empty if that has none. */
  public Optional<Metric> metricOf(Workload workload) {
    Metric main = workload.mainMetrics().get(0);
    return switch (this) {
      case THROUGHPUT ->
          Optional.of(main)
              .filter(Set.of(Metric.TIME, Metric.THROUGHPUT, Metric.MAX_RATE)::contains);
      case P99 -> Optional.of(main).filter(metric -> metric == Metric.P99);
      case DISK ->
          Optional.of(Metric.DISK).filter(any -> workload.writes() && main != Metric.FIRST_READ);
      case MEMORY ->
          Optional.of(Metric.RSS_ANON)
              .filter(
                  any -> workload.procedure().memoryLevel() > 0 && workload.procedure().rate() > 0);
    };
  }

  /** Whether its work has a fixed rate, so that its speed is its p99. */
  public boolean atARate() {
    return this == P99 || this == MEMORY;
  }

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
