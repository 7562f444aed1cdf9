package dev.kvbench.engine.traffic;

import dev.kvbench.spec.Metric;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Base64;
import java.util.EnumMap;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import org.HdrHistogram.Histogram;
import org.jspecify.annotations.Nullable;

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

  /** Few calls are disturbed, so only those are recorded again: as they were, and as corrected. */
  private @Nullable Latencies disturbed;

  private @Nullable Latencies corrected;

  void record(long nanos) {
    histogram.recordValue(Math.max(1, Math.min(nanos, HIGHEST_NANOS)));
    totalNanos += nanos;
  }

  /** Records a call of which the machine caused this part. */
  void record(long nanos, long machineNanos) {
    record(nanos);
    if (machineNanos > 0) {
      disturbed().record(nanos);
      corrected().record(nanos - machineNanos);
    }
  }

  void addTo(Latencies other) {
    other.histogram.add(histogram);
    other.totalNanos += totalNanos;
    if (disturbed != null) {
      disturbed.addTo(other.disturbed());
      corrected().addTo(other.corrected());
    }
  }

  /** Adds its calls as they would have been on an undisturbed machine. */
  void addUndisturbedTo(Latencies other) {
    other.histogram.add(histogram);
    other.totalNanos += totalNanos;
    if (disturbed != null) {
      other.histogram.subtract(disturbed.histogram);
      other.totalNanos -= disturbed.totalNanos;
      corrected().addTo(other);
    }
  }

  void reset() {
    histogram.reset();
    totalNanos = 0;
    if (disturbed != null) {
      disturbed.reset();
      corrected().reset();
    }
  }

  long valueAt(double percentile) {
    return histogram.getValueAtPercentile(percentile);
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

  private Latencies disturbed() {
    if (disturbed == null) {
      disturbed = new Latencies();
    }
    return disturbed;
  }

  private Latencies corrected() {
    if (corrected == null) {
      corrected = new Latencies();
    }
    return corrected;
  }
}
