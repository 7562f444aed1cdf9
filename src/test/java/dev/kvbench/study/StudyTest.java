package dev.kvbench.study;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.kvbench.model.BadInputException;
import dev.kvbench.model.Cell;
import dev.kvbench.model.DataShape;
import dev.kvbench.model.KeyType;
import dev.kvbench.model.Mode;
import dev.kvbench.model.Operation;
import dev.kvbench.model.Order;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class StudyTest {
  private static final Study SMALL_VALUES = Studies.named(List.of("Small-Values")).get(0);
  private static final List<String> STORES = List.of("a", "b", "c");

  @Test
  void smallValuesIsEveryOperationOnThreeKeyTypesInTwoOrders() {
    List<Cell> cells = SMALL_VALUES.cells(STORES, sizing(1_000), Overrides.NONE);
    assertThat(cells).hasSize(3 * 6 * 3 * 2).doesNotHaveDuplicates();
    assertThat(cells.get(0).data())
        .isEqualTo(new DataShape(1_000, KeyType.parse("bytes32"), 100, Order.RANDOM));
  }

  @Test
  void flagsNarrowStoresAndOperationsButReplaceTheData() {
    KeyType keys = KeyType.parse("bytes20");
    Overrides flags =
        new Overrides(
            List.of("b"),
            List.of(Operation.READ_REV),
            List.of(keys),
            List.of(Order.RANDOM),
            List.of(9),
            0,
            0,
            0);
    assertThat(SMALL_VALUES.cells(STORES, sizing(5), flags))
        .containsExactly(
            Cell.bulk(
                "small-values",
                "b",
                Operation.READ_REV,
                new DataShape(5, keys, 9, Order.RANDOM),
                Map.of()));
  }

  @ParameterizedTest
  @CsvSource({
    "25, 1, 132, 1000000",
    "25, 1, 16000, 62500",
    "1, 1, 100, 400000",
    "25, 0.25, 16000, 15625"
  })
  void entriesFitAShareOfMemoryUpToAMillion(
      double percent, double studyShare, int entrySize, long entries) {
    assertThat(
            new EntryCount.ShareOfMemory(4_000_000_000L, percent)
                .forEntriesOf(entrySize, studyShare))
        .isEqualTo(entries);
  }

  @Test
  void optionsMultiplyIntoCells() {
    assertThat(cells("lmdb-options", "lmdb-jni", 1_000))
        .extracting(Cell::optionsText)
        .hasSize(8)
        .doesNotHaveDuplicates()
        .contains("mapAsync=false sync=true writeMap=false");
  }

  @Test
  void batchesRunFromOneEntryToTheWholeLoadEachOnce() {
    assertThat(cells("batch-size", "rocksdb", 250))
        .extracting(Cell::optionsText)
        .containsExactly("batchSize=1", "batchSize=10", "batchSize=100", "batchSize=250");
  }

  @Test
  void knowsWhenFlagsMeasureOtherDataThanItsQuestion() {
    assertThat(
            SMALL_VALUES.isChangedBy(
                new Overrides(
                    List.of(), List.of(), List.of(KeyType.INT), List.of(), List.of(100), 0, 0, 0),
                EntryCount.SMOKETEST))
        .isFalse();
    assertThat(
            SMALL_VALUES.isChangedBy(
                new Overrides(List.of(), List.of(), List.of(), List.of(), List.of(4_096), 0, 0, 0),
                EntryCount.SMOKETEST))
        .isTrue();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "valueSize = 100 | valuSize = 100 | line 8: unknown key 'valuSize'; did you mean 'valueSize'",
        "valueSize = 100 | valueSize = 0 | line 8: valueSize cannot be '0'",
        "valueSize = 100 | valueSize = [] | line 8: 'valueSize' is missing or empty",
        "valueSize = 100 | valueSize = | line 8: ",
        "readRev | readRevv | line 5: unknown operation 'readRevv'"
      })
  void aMistakeIsRefusedWithItsLine(String right, String wrong, String message) {
    String toml = Studies.source("small-values").replace(right, wrong);
    assertThatThrownBy(() -> StudyFile.parse("mine", toml))
        .isInstanceOf(BadInputException.class)
        .hasMessageStartingWith("study mine, " + message);
  }

  private static List<Cell> cells(String study, String store, long entries) {
    return Studies.named(List.of(study))
        .get(0)
        .cells(List.of(store), sizing(entries), Overrides.NONE);
  }

  private static Sizing sizing(long entries) {
    return new Sizing(Mode.BENCHMARK, new EntryCount.Fixed(entries), 2);
  }
}
