package dev.kvbench.engine.traffic;

import dev.kvbench.spec.Metric;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Base64;
import java.util.EnumMap;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import org.HdrHistogram.Histogram;

/** The latencies of one kind of call. */
final class Latencies {
  private static final long HIGHEST_NANOS = TimeUnit.DAYS.toNanos(1);

  /** Steps of 1%. A third digit would make the histogram as large as a CPU's cache. */
  private static final int DIGITS = 2;

  /** A percentile with fewer samples above it than this is too noisy, and is left out. */
  private static final int SAMPLES_BEYOND = 10;

  /** For each percentile, one in this many samples lies above it. */
  private static final Map<Metric, Integer> ONE_IN =
      Map.of(Metric.P50, 2, Metric.P90, 10, Metric.P99, 100, Metric.P999, 1000);

  private final Histogram histogram = new Histogram(HIGHEST_NANOS, DIGITS);
  private long totalNanos;

  void record(long nanos) {
    histogram.recordValue(Math.max(1, Math.min(nanos, HIGHEST_NANOS)));
    totalNanos += nanos;
  }

  void addTo(Latencies other) {
    other.histogram.add(histogram);
    other.totalNanos += totalNanos;
  }

  void reset() {
    histogram.reset();
    totalNanos = 0;
  }

  long count() {
    return histogram.getTotalCount();
  }

  long totalNanos() {
    return totalNanos;
  }

  /** The count, the maximum and the percentiles that have samples enough. */
  Map<Metric, Double> figures() {
    Map<Metric, Double> figures = new EnumMap<>(Metric.class);
    if (count() > 0) {
      figures.put(Metric.SAMPLES, (double) count());
      figures.put(Metric.MAX, (double) histogram.getMaxValue());
    }
    ONE_IN.forEach(
        (metric, oneIn) -> {
          if (count() >= (long) SAMPLES_BEYOND * oneIn) {
            figures.put(metric, (double) histogram.getValueAtPercentile(metric.percentile()));
          }
        });
    return figures;
  }

  /** HdrHistogram's compressed form, in Base64. */
  String encoded() {
    ByteBuffer bytes = ByteBuffer.allocate(histogram.getNeededByteBufferCapacity());
    int length = histogram.encodeIntoCompressedByteBuffer(bytes);
    return Base64.getEncoder().encodeToString(Arrays.copyOf(bytes.array(), length));
  }
}
