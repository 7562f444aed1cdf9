package dev.kvbench.study;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.kvbench.model.BadInputException;
import dev.kvbench.spec.Action;
import dev.kvbench.spec.Traffic;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class DottedCountsTest {
  @ParameterizedTest
  @ValueSource(
      strings = {
        "entries = 100.000",
        "entries = [5, 100.000]",
        "entries = '100.000'",
        "traffic.rate = 100.000",
        "traffic = { writer = 100.000 }",
        "options.batchSize = 100.000"
      })
  void aDotInACountIsRefusedWithItsLine(String line) {
    assertThatThrownBy(() -> Cells.of("rocksdb", "readKey", 9, line))
        .isInstanceOf(BadInputException.class)
        .hasMessageContainingAll("line 7", "'100.000'", "100_000");
  }

  @Test
  void aDotInAShareIsDecimalsAndAPlainFloatIsACount() {
    Traffic traffic =
        Cells.trafficOf(
            Cells.traffic(
                "rocksdb",
                "mixed",
                9,
                "read = 87.500, update = 12.500, rate = 2e4, batchSize = 10.0"));

    assertThat(List.of(traffic.mix().percentOf(Action.READ), traffic.rate(), traffic.batchSize()))
        .isEqualTo(List.of(87.5, 20_000L, 10L));
  }
}
