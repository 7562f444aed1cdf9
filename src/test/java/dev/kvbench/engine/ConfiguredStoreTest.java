package dev.kvbench.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.kvbench.model.BadInputException;
import dev.kvbench.model.Durability;
import dev.kvbench.model.StoreFacts;
import dev.kvbench.spec.Cell;
import dev.kvbench.spec.DataShape;
import dev.kvbench.spec.KeyType;
import dev.kvbench.spec.Operation;
import dev.kvbench.spec.Order;
import dev.kvbench.spec.Settings;
import dev.kvbench.store.Providers;
import dev.kvbench.store.StoreConfig;
import dev.kvbench.study.Cells;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ConfiguredStoreTest {
  private static final DataShape MILLION = new DataShape(1_000_000, KeyType.INT, 100, Order.RANDOM);

  @ParameterizedTest
  @CsvSource({"rocksdb, none, NONE", "lmdb-bb, none, PROCESS", "mapdb, process, PROCESS"})
  void aStoreThatLacksALevelTakesTheNextStronger(String id, String wanted, Durability given) {
    assertThat(configured(id, "durability", wanted).config().durability()).isEqualTo(given);
  }

  @ParameterizedTest
  @CsvSource({
    "READ_KEY, RANDOM, 1e12, true",
    "READ_SEQ, RANDOM, 1e12, false",
    "READ_KEY, SEQUENTIAL, 1e12, false",
    "READ_KEY, RANDOM, 1e3, false"
  })
  void aStoreIsToldOfRandomReadsBeyondMemory(
      Operation read, Order order, double entries, boolean told) {
    Cell cell =
        Cell.bulk(
            "", "", read, new DataShape((long) entries, KeyType.STRING, 100, order), Map.of());
    assertThat(ConfiguredStore.of(Providers.find("lmdb-bb"), cell).config().randomBeyondMemory())
        .isEqualTo(told);
  }

  @Test
  void theCacheBudgetHoldsTheDataWithinAQuarterOfMemory() {
    assertThat(ConfiguredStore.cacheBudget(MILLION, 16L << 30)).isEqualTo(336_000_000);
    assertThat(ConfiguredStore.cacheBudget(MILLION, 1L << 30)).isEqualTo(256L << 20);
  }

  @ParameterizedTest
  @CsvSource({
    "update, ''",
    "delete, ''",
    "grow, ''",
    "readKey, writer = 100",
    "readSeq, stage = \"deleted\""
  })
  void trafficThatLeavesGarbageGetsTheLargestBudgetThatAllStoresCanHave(
      String operation, String settings) {
    StoreConfig config = serving(Cells.traffic("xodus", operation, 1_000, settings));

    assertThat(config.cacheBytes()).isEqualTo(config.heapCacheBytes());
    assertThat(config.heapCacheBytes()).isEqualTo(Runtime.getRuntime().maxMemory() / 4);
  }

  @Test
  void trafficThatOnlyReadsOrIsGivenABudgetGetsNoMore() {
    Cell reading = Cells.traffic("xodus", "readKey", 1_000, "writer = 0");
    Cell given = Cells.of("xodus", "update", 1_000, "options.cacheBudget = \"3M\"").get(0);

    assertThat(serving(reading).cacheBytes()).isEqualTo(32L << 20);
    assertThat(serving(given).cacheBytes()).isEqualTo(3L << 20);
  }

  @ParameterizedTest
  @CsvSource({"10k, 10000", "10M, 1000000"})
  void aBatchIsTheStoresBestUnlessGivenAndNeverAboveTheLoad(String typed, long batchSize) {
    assertThat(configured("lmdb-bb", "sync", "false").batchSize()).isEqualTo(1_000_000);
    assertThat(configured("lmdb-bb", "batchSize", typed).batchSize()).isEqualTo(batchSize);
  }

  @ParameterizedTest
  @CsvSource({
    "rocksdb, blomBits, 1, did you mean 'bloomBits'",
    "rocksdb, bloomBits, -1, give a whole number",
    "lmdb-jni, sync, yes, give true or false",
    "leveldb, batchSize, 0, above zero"
  })
  void refusesAnOptionThatItCannotHonour(String id, String name, String value, String reason) {
    assertThatThrownBy(() -> configured(id, name, value))
        .isInstanceOf(BadInputException.class)
        .hasMessageContaining(reason);
  }

  @Test
  void aLevelThatAStoreLacksRulesOutItsWritesAndNotItsReads() {
    StoreFacts chronicle = Providers.find("chronicle").facts();
    Cell reads = Cells.traffic("chronicle", "readKey", 9, "durability = 'commit'");

    assertThat(
            Cells.traffic("chronicle", "update", 9, "durability = 'commit'")
                .whyUnsupportedBy(chronicle))
        .contains("Chronicle Map has no synced commits");
    assertThat(reads.whyUnsupportedBy(chronicle)).isEmpty();
    assertThat(serving(reads).durability()).isEqualTo(Durability.PROCESS);
  }

  private static ConfiguredStore configured(String id, String option, String value) {
    return ConfiguredStore.of(
        Providers.find(id),
        Settings.isSetting(option)
            ? Cell.bulk("", "", Operation.WRITE, MILLION, Map.of(option, value))
            : Cell.bulk("", "", Operation.WRITE, MILLION, Map.of())
                .withOptions(Map.of(option, value)));
  }

  private static StoreConfig serving(Cell cell) {
    return ConfiguredStore.of(Providers.find(cell.store()), cell).config();
  }
}
