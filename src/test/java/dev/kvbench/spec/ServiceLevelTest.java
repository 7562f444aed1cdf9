package dev.kvbench.spec;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.kvbench.model.BadInputException;
import dev.kvbench.study.Cells;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ServiceLevelTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "p99<2ms | p99<2ms",
        "P99 <= 2 MS | p99<2ms",
        "p999<0.5ms | p99.9<500us",
        "p99.99<1500µs | p99.99<1.5ms",
        "Read p50<800ns | read.p50<800ns",
        "max <1s, write.p90<90s, max<1000ms | max<1s,write.p90<90s"
      })
  void everyUsualSpellingGivesOneLevel(String typed, String normal) {
    assertThat(Settings.SLO.normalize(typed)).isEqualTo(normal);
    assertThat(Settings.SLO.normalize(normal)).isEqualTo(normal);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "",
        "p99",
        "p99<2",
        "p99>2ms",
        "p99<1,5ms",
        "p0<1ms",
        "p100<1ms",
        "p99<0ms",
        "mean<1ms",
        "p99<2m"
      })
  void whatIsAmbiguousIsRefusedWithAnExample(String typed) {
    assertThatThrownBy(() -> Settings.SLO.normalize(typed))
        .isInstanceOf(BadInputException.class)
        .hasMessageContaining("such as 'p99<2ms'");
  }

  @Test
  void aPercentileNeedsTenCallsAboveIt() {
    assertThat(Slo.parse("slo", "p50<1s,p99.9<1s,max<1s").latency())
        .extracting(ServiceLevel::fewestCalls)
        .containsExactly(20L, 10_000L, 1L);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      value = {
        "read = 100, slo = 'write.p99<1ms' | does not make",
        "read = 100, slo = 'reed.p99<1ms' | did you mean",
        "read = 100, series = true, slo = 'p99<1ms' | highest rate cannot be searched for",
        "delete = 100, slo = 'p99<1ms' | highest rate cannot be searched for",
        "delete = 100, soak = true | a soak takes steady traffic"
      })
  void trafficThatCannotBeJudgedIsRefused(String settings, String cause) {
    assertThatThrownBy(() -> Cells.traffic("mvstore", "mixed", 100, settings))
        .isInstanceOf(BadInputException.class)
        .hasMessageContaining(cause);
  }
}
