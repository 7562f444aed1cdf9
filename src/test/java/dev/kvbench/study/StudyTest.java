package dev.kvbench.study;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kvbench.spec.Cell;
import dev.kvbench.spec.DataShape;
import dev.kvbench.spec.KeyType;
import dev.kvbench.spec.Mode;
import dev.kvbench.spec.Operation;
import dev.kvbench.spec.Order;
import dev.kvbench.spec.ValueSizes;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class StudyTest {
  private static final Study SMALL_VALUES =
      Studies.named(List.of("Small-Values"), Cells.CATALOG).get(0);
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
        Overrides.of(
            List.of("b"),
            List.of(Operation.READ_REV),
            List.of(keys),
            List.of(Order.RANDOM),
            List.of(ValueSizes.of(9)));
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
        .extracting(Cell::labelsText)
        .hasSize(8)
        .doesNotHaveDuplicates()
        .contains("mapAsync=false sync=true writeMap=false");
  }

  @Test
  void batchesRunFromOneEntryToTheWholeLoadEachOnce() {
    assertThat(cells("batch-size", "rocksdb", 250))
        .extracting(Cell::labelsText)
        .containsExactly("batchSize=1", "batchSize=10", "batchSize=100", "batchSize=250");
  }

  @Test
  void knowsWhenFlagsMeasureOtherDataThanItsQuestion() {
    assertThat(
            SMALL_VALUES.isChangedBy(
                Overrides.of(
                    List.of(),
                    List.of(),
                    List.of(KeyType.INT),
                    List.of(),
                    List.of(ValueSizes.of(100))),
                new EntryCount.Few()))
        .isFalse();
    assertThat(
            SMALL_VALUES.isChangedBy(
                Overrides.of(
                    List.of(), List.of(), List.of(), List.of(), List.of(ValueSizes.of(4_096))),
                new EntryCount.Few()))
        .isTrue();
  }

  private static List<Cell> cells(String study, String store, long entries) {
    return Studies.named(List.of(study), Cells.CATALOG)
        .get(0)
        .cells(List.of(store), sizing(entries), Overrides.NONE);
  }

  private static Sizing sizing(long entries) {
    return new Sizing(Mode.BENCHMARK, new EntryCount.Fixed(entries), 2, Cells.NO_FILES);
  }
}
