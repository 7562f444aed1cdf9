package dev.kvbench.engine.traffic;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.base.Splitter;
import dev.kvbench.spec.Metric;
import java.util.Map;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LatenciesTest {
  @ParameterizedTest
  @CsvSource({"19, ''", "20, P50", "999, P50 P90", "1000, P50 P90 P99", "10000, P50 P90 P99 P999"})
  void aPercentileNeedsTenSamplesAboveIt(int samples, String given) {
    assertThat(ramp(samples).figures().keySet())
        .extracting(Metric::name)
        .containsExactlyElementsOf(
            Splitter.on(' ').omitEmptyStrings().split(given + " MAX SAMPLES"));
  }

  @Test
  void percentilesAreRightWithinAPercent() {
    Map<Metric, Double> figures = ramp(100_000).figures();
    Map.of(
            Metric.P50,
            50_000,
            Metric.P90,
            90_000,
            Metric.P99,
            99_000,
            Metric.P999,
            99_900,
            Metric.MAX,
            100_000)
        .forEach(
            (metric, nanos) ->
                assertThat(figures.get(metric)).isBetween(1.0 * nanos, 1.01 * nanos));
  }

  private static Latencies ramp(int samples) {
    Latencies latencies = new Latencies();
    LongStream.rangeClosed(1, samples).forEach(latencies::record);
    return latencies;
  }
}
