package dev.kvbench.report;

import dev.kvbench.spec.Metric;
import java.util.Locale;

/** What an axis measures, which tells the scripts how to label it. */
public enum Axis {
  TIME,
  BYTES,
  RATE,
  RATIO,
  SHARE,
  COUNT,
  SECONDS;

  static Axis of(Metric metric) {
    return switch (metric.unit()) {
      case NANOS, NANOS_PER_ENTRY -> TIME;
      case BYTES, BYTES_PER_ENTRY -> BYTES;
      case PER_SECOND -> RATE;
      case RATIO ->
          metric == Metric.CACHED_SHARE ? SHARE : metric == Metric.MAJOR_FAULTS ? COUNT : RATIO;
      case COUNT -> COUNT;
    };
  }

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
