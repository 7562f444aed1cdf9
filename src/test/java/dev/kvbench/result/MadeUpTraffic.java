package dev.kvbench.result;

import dev.kvbench.spec.Metric;
import dev.kvbench.spec.Slice;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Base64;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.stream.LongStream;
import org.HdrHistogram.Histogram;

/** Rounds of traffic with latencies that a test gives. */
public final class MadeUpTraffic {
  private MadeUpTraffic() {}

  public static Outcome.Measured round(double throughput, LongStream nanos) {
    Histogram calls = new Histogram(TimeUnit.DAYS.toNanos(1), 2);
    nanos.forEach(calls::recordValue);
    ByteBuffer bytes = ByteBuffer.allocate(calls.getNeededByteBufferCapacity());
    int length = calls.encodeIntoCompressedByteBuffer(bytes);
    return new Outcome.Measured(
        Map.of(),
        Map.of(
            Slice.WHOLE,
            Map.of(
                Metric.THROUGHPUT,
                throughput,
                Metric.SAMPLES,
                (double) calls.getTotalCount(),
                Metric.TIME,
                calls.getMean(),
                Metric.P99,
                (double) calls.getValueAtPercentile(99),
                Metric.ELAPSED,
                1e9)),
        Map.of(
            Slice.WHOLE, Base64.getEncoder().encodeToString(Arrays.copyOf(bytes.array(), length))),
        "");
  }

  /** Of 10,000 calls, so many take 5 ms and the others 10 µs. */
  public static Outcome.Measured round(double throughput, int slow) {
    return round(
        throughput, LongStream.range(0, 10_000).map(call -> call < slow ? 5_000_000 : 10_000));
  }

  /**
   * A round in which the machine took a tenth of the time, with what it would have been without.
   */
  public static Outcome.Measured disturbed(Outcome.Measured observed, Outcome.Measured own) {
    Slice undisturbed = Slice.WHOLE.asUndisturbed();
    return new Outcome.Measured(
            Map.of(),
            Map.of(
                Slice.WHOLE,
                observed.figures().get(Slice.WHOLE),
                undisturbed,
                own.figures().get(Slice.WHOLE)),
            Map.of(
                Slice.WHOLE,
                observed.histograms().get(Slice.WHOLE),
                undisturbed,
                own.histograms().get(Slice.WHOLE)),
            "")
        .with(Metric.DISTURBED, 0.1);
  }
}
