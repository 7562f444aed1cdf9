package dev.kvbench.stats;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.base.Splitter;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class GrowthTest {
  @ParameterizedTest
  @CsvSource({
    "10 20 30 40 50 60 70 80, RISING",
    "10 90 100 100 100 100 100 100, LEVEL",
    "100 30 100 30 30 100 30 100, LEVEL",
    "10 20 40 60 80 100 100 100, LEVEL",
    "50 50 50 50.4 50.7 51 51.2 51.5, LEVEL",
    "50 50 50 50 50 50 50 90, UNCLEAR",
    "10 20 30 40 80 90 93 95, UNCLEAR"
  })
  void onlyASteadyRiseIsGrowth(String mebibytes, Growth.Course course) {
    assertThat(of(mebibytes).course()).isEqualTo(course);
  }

  @Test
  void itsSpeedIsThatOfTheLastThreeQuarters() {
    assertThat(of("0 0 30 40 50 60 70 80").perSecond()).isEqualTo(1 << 20);
  }

  private static Growth of(String mebibytes) {
    return Growth.of(
        Splitter.on(' ')
            .splitToStream(mebibytes)
            .map(text -> Double.parseDouble(text) * (1 << 20))
            .toList(),
        80);
  }
}
