package dev.kvbench.stats;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.nio.ByteBuffer;
import java.util.Base64;
import java.util.SortedMap;
import java.util.TreeMap;
import org.HdrHistogram.Histogram;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class HistogramsTest {
  @Test
  void aStallInOneRoundIsThePercentileOfAllIfItHitEnoughCalls() {
    Estimate p99 = Histograms.percentile(rounds(0, 0, 100, 0, 0), 99).estimate();

    // The mean of the rounds' own p99 would be under 1,000 ns.
    assertThat(p99.value()).isCloseTo(1e6, withinPercentage(1));
    assertThat(p99.interval().orElseThrow().halfWidth()).isGreaterThan(10);
  }

  @Test
  void aStallThatHitFewerCallsIsNot() {
    assertThat(Histograms.percentile(rounds(0, 0, 20, 0, 0), 99).estimate().value())
        .isCloseTo(100, within(1e-6));
  }

  @Test
  void theMaximumIsTheLargestOfAnyRound() {
    assertThat(Histograms.percentile(rounds(0, 1, 0), 100).estimate().value())
        .isCloseTo(1e6, withinPercentage(1));
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "HIST", "not Base64!", "HISTFAAAACl42pNpmSzMwMDAxAABzFCaEQ=="})
  void damagedTextIsNotValid(String text) {
    assertThat(Histograms.isValid(text)).isFalse();
  }

  /** Rounds of 1,000 calls of 100 ns, of which so many took 1 ms. */
  private static SortedMap<Integer, String> rounds(int... stalled) {
    SortedMap<Integer, String> rounds = new TreeMap<>();
    for (int calls : stalled) {
      Histogram histogram = new Histogram(2);
      histogram.recordValueWithCount(100, 1_000 - calls);
      histogram.recordValueWithCount(calls == 0 ? 100 : 1_000_000, calls);
      ByteBuffer bytes = ByteBuffer.allocate(histogram.getNeededByteBufferCapacity());
      histogram.encodeIntoCompressedByteBuffer(bytes);
      rounds.put(rounds.size() + 1, Base64.getEncoder().encodeToString(bytes.array()));
    }
    return rounds;
  }
}
