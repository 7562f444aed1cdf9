package dev.kvbench.worker;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kvbench.spec.Action;
import dev.kvbench.spec.DataShape;
import dev.kvbench.spec.KeyType;
import dev.kvbench.spec.Mode;
import dev.kvbench.spec.Operation;
import dev.kvbench.spec.Order;
import dev.kvbench.spec.Traffic;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class BridgeCallsTest {
  private static final DataShape DATA =
      new DataShape(10_000, KeyType.parse("series:{0..49}:{time}"), 100, Order.SEQUENTIAL);

  @Test
  void aBatchOfLookupsCrossesOnceForEachKey() {
    assertThat(callsOf(Map.of("multiGet", "50", "read", "50", "multiGetSize", "8")))
        .isEqualTo(new BridgeCalls(4.5, 0, 1, Map.of()));
  }

  @Test
  void aPrefixScanWalksItsLengthOrItsWholePrefix() {
    assertThat(callsOf(Map.of("prefixScan", "100")).walks()).isEqualTo(Map.of(200L, 1.0));
    assertThat(callsOf(Map.of("prefixScan", "100", "length", "10")).walks())
        .isEqualTo(Map.of(10L, 1.0));
  }

  @Test
  void aDeletedRangeIsWalkedAndThenDeletedKeyByKey() {
    assertThat(
            callsOf(Map.of("insert", "75", "deleteRange", "25", "length", "3", "batchSize", "10")))
        .isEqualTo(new BridgeCalls(0, 1.5, 15, Map.of(3L, 0.25)));
  }

  @Test
  void aRangeCrossesOnceIfTheEngineDeletesRanges() {
    Map<String, String> mix = Map.of("insert", "75", "deleteRange", "25", "length", "3");

    assertThat(BridgeCalls.of(Traffic.of(Operation.MIXED, 1, mix, Mode.BENCHMARK), DATA, true))
        .isEqualTo(new BridgeCalls(0, 1, 1, Map.of()));
  }

  @Test
  void anUpdateOfOneFieldReadsFirstAndAScanHasItsMeanLength() {
    assertThat(
            callsOf(
                Map.of(
                    "update",
                    "50",
                    "merge",
                    "true",
                    "scan",
                    "50",
                    "minLength",
                    "10",
                    "length",
                    "30")))
        .isEqualTo(new BridgeCalls(0.5, 0.5, 1, Map.of(20L, 0.5)));
  }

  @ParameterizedTest
  @EnumSource(Action.class)
  void everyActionMakesSomeCall(Action action) {
    assertThat(callsOf(Map.of(action.toString(), "100")))
        .isNotEqualTo(new BridgeCalls(0, 0, 1, Map.of()));
  }

  private static BridgeCalls callsOf(Map<String, String> settings) {
    return BridgeCalls.of(Traffic.of(Operation.MIXED, 1, settings, Mode.BENCHMARK), DATA, false);
  }
}
