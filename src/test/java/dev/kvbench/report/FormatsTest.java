package dev.kvbench.report;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kvbench.report.words.Formats;
import dev.kvbench.stats.Estimate;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FormatsTest {
  @ParameterizedTest
  @CsvSource({
    "0.5, 0.500 ns",
    "12, 12.0 ns",
    "999.4, 999 ns",
    "999.6, 1.00 µs",
    "1234567, 1.23 ms",
    "5e12, 5000 s"
  })
  void timesHaveThreeDigits(double nanos, String text) {
    assertThat(Formats.time(nanos)).isEqualTo(text);
  }

  @ParameterizedTest
  @CsvSource({"97, 103, 100 ns ±3%", "25, 400, 100 ns -75/+300%"})
  void aMarginNeverReachesBelowZero(double low, double high, String text) {
    assertThat(
            Formats.timeWithMargin(
                new Estimate(100, Optional.of(new Estimate.Interval(low, high)))))
        .isEqualTo(text);
  }

  @Test
  void anIntervalThatMeansNothingIsSaidInWords() {
    Estimate wild = Estimate.of(List.of(1.0, 1_000.0));

    assertThat(Formats.timeWithMargin(wild)).isEqualTo("31.6 ns (too noisy to tell)");
    assertThat(Formats.interval(wild, Formats::time)).isEqualTo("too noisy to tell");
  }
}
