package dev.kvbench.workload;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.kvbench.model.BadInputException;
import dev.kvbench.model.Cell;
import dev.kvbench.model.DataShape;
import dev.kvbench.model.Durability;
import dev.kvbench.model.KeyType;
import dev.kvbench.model.Operation;
import dev.kvbench.model.Order;
import dev.kvbench.store.Providers;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SubjectTest {
  private static final DataShape MILLION = new DataShape(1_000_000, KeyType.INT, 100, Order.RANDOM);

  @ParameterizedTest
  @CsvSource({"rocksdb, none, NONE", "lmdb-bb, none, PROCESS", "mapdb, process, COMMIT"})
  void aStoreThatLacksALevelTakesTheNextStronger(String id, String wanted, Durability given) {
    assertThat(subject(id, "durability", wanted).config().durability()).isEqualTo(given);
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
    assertThat(Subject.of(Providers.find("lmdb-bb"), cell).config().randomBeyondMemory())
        .isEqualTo(told);
  }

  @Test
  void theCacheBudgetHoldsTheDataWithinAQuarterOfMemory() {
    assertThat(Subject.cacheBudget(MILLION, 16L << 30)).isEqualTo(336_000_000);
    assertThat(Subject.cacheBudget(MILLION, 1L << 30)).isEqualTo(256L << 20);
  }

  @ParameterizedTest
  @CsvSource({"auto, 1000000", "10k, 10000", "10M, 1000000"})
  void aBatchIsTheStoresBestUnlessGivenAndNeverAboveTheLoad(String typed, long batchSize) {
    assertThat(subject("lmdb-bb", "batchSize", typed).batchSize()).isEqualTo(batchSize);
  }

  @ParameterizedTest
  @CsvSource({
    "rocksdb, blomBits, 1, did you mean 'bloomBits'",
    "rocksdb, bloomBits, -1, give a whole number",
    "lmdb-jni, sync, yes, give true or false",
    "leveldb, batchSize, 0, above zero",
    "chronicle, durability, commit, offers no durability as strong"
  })
  void refusesAnOptionThatItCannotHonour(String id, String name, String value, String reason) {
    assertThatThrownBy(() -> subject(id, name, value))
        .isInstanceOf(BadInputException.class)
        .hasMessageContaining(reason);
  }

  private static Subject subject(String id, String option, String value) {
    return Subject.of(
        Providers.find(id), Cell.bulk("", "", Operation.WRITE, MILLION, Map.of(option, value)));
  }
}
