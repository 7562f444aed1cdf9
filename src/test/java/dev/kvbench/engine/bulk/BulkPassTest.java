package dev.kvbench.engine.bulk;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.kvbench.data.Generator;
import dev.kvbench.engine.ConfiguredStore;
import dev.kvbench.engine.VerificationException;
import dev.kvbench.plugins.TableFileSpy;
import dev.kvbench.plugins.Wrapper;
import dev.kvbench.spec.Cell;
import dev.kvbench.spec.DataShape;
import dev.kvbench.spec.KeyType;
import dev.kvbench.spec.Operation;
import dev.kvbench.spec.Order;
import dev.kvbench.store.Providers;
import dev.kvbench.store.Store;
import dev.kvbench.store.Writer;
import dev.kvbench.stores.Loadable;
import java.io.IOException;
import java.nio.file.Path;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The passes on real stores, and what they make of a store that returns the wrong thing. */
class BulkPassTest {
  private static final DataShape SHAPE =
      new DataShape(500, KeyType.parse("bytes32"), 100, Order.RANDOM);

  @TempDir Path directory;

  static Stream<Arguments> awkwardShapes() {
    List<DataShape> shapes =
        List.of(
            new DataShape(1, KeyType.INT, 1, Order.RANDOM),
            new DataShape(300, KeyType.STRING, 7, Order.SEQUENTIAL),
            new DataShape(150, KeyType.parse("bytes511"), 20_000, Order.RANDOM));
    return Providers.all().stream()
        .filter(Wrapper::isShipped)
        .flatMap(
            provider -> shapes.stream().map(shape -> Arguments.of(provider.facts().id(), shape)));
  }

  @ParameterizedTest
  @MethodSource("awkwardShapes")
  void everyStoreLoadsAndReadsAwkwardShapes(String id, DataShape shape) throws IOException {
    Loadable.assume(id);
    ConfiguredStore configured =
        ConfiguredStore.of(
            Providers.find(id),
            Cell.bulk("", "", Operation.WRITE, shape, Map.of("batchSize", "64")));
    Generator data = Generator.of(shape, 0, 1);
    Load.Cost cost = load(configured, data);
    assertThat(cost.diskBytes()).isGreaterThanOrEqualTo(shape.entries() * shape.valueSize());
    assertThat(cost.settleNanos()).isPositive();
    try (Store store = configured.open(directory)) {
      for (Operation read : EnumSet.range(Operation.READ_KEY, Operation.READ_XXH64)) {
        if (Cell.bulk("", id, read, shape, Map.of())
            .whyUnsupportedBy(configured.provider().facts())
            .isEmpty()) {
          ReadPass.of(read, data).run(store);
          ReadPass.of(read, data).audit(store);
        }
      }
    }
  }

  @ParameterizedTest
  @CsvSource({
    "drops-an-entry, 'one is missing, altered or out of order'",
    "wrong-byte, the value of entry 7 is wrong at byte 50",
    "out-of-order, another key in place of entry 0"
  })
  void aLoadFailsWhenTheStoreDoesNotHoldWhatWasWritten(String id, String cause) {
    assertThatThrownBy(() -> load(configured(id), Generator.of(SHAPE, 0, 1)))
        .isInstanceOf(VerificationException.class)
        .hasMessageContaining(cause);
  }

  @ParameterizedTest
  @CsvSource({
    "wrong-byte, READ_CRC",
    "wrong-byte, READ_XXH64",
    "out-of-order, READ_SEQ",
    "out-of-order, READ_CRC",
    "out-of-order, READ_XXH64",
    "out-of-order-backwards, READ_REV"
  })
  void aTimedPassFailsOnWrongBytesOrOrder(String id, Operation read) throws IOException {
    Generator data = Generator.of(SHAPE, 0, 1);
    load(configured("mvstore"), data);
    try (Store store = configured(id).open(directory)) {
      assertThatThrownBy(() -> ReadPass.of(read, data).run(store))
          .hasMessageContaining("wrong bytes, or entries in the wrong order");
    }
  }

  @ParameterizedTest
  @EnumSource(from = "READ_KEY", to = "READ_XXH64")
  void aTimedPassAndItsAuditMissNoDroppedEntry(Operation read) throws IOException {
    Generator data = Generator.of(SHAPE, 0, 1);
    load(configured("mvstore"), data);
    try (Store store = configured("mvstore").open(directory)) {
      try (Writer writer = store.writer()) {
        data.keys().write(499, writer.key(32));
        writer.delete();
        writer.commit();
      }
      assertThatThrownBy(() -> ReadPass.of(read, data).run(store))
          .hasMessageContaining("read 499 of 500 entries");
      assertThatThrownBy(() -> ReadPass.of(read, data).audit(store))
          .isInstanceOf(VerificationException.class);
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"rocksdb", "leveldb"})
  void settlingAloneMovesAnLsmStoresDataIntoTableFiles(String id) throws IOException {
    Loadable.assume(id);
    try (Store store = configured(id).open(directory)) {
      Generator data = Generator.of(SHAPE, 0, 1);
      try (Writer writer = store.writer()) {
        data.keys().write(0, writer.key(32));
        data.values().write(0, 0, writer.value(100));
        writer.put();
        writer.commit();
      }
      assertThat(TableFileSpy.tableBytes(directory)).isZero();
      store.settle();
      assertThat(TableFileSpy.tableBytes(directory)).isGreaterThan(132);
    }
  }

  @Test
  void aLoadTimesOnlyInsertsIntoAnEmptyStore() throws IOException {
    Load load = new Load(configured("rocksdb"), Generator.of(SHAPE, 0, 1), directory);
    load.write();
    assertThatThrownBy(load::write).hasMessageContaining("would overwrite");
    load.finish();
  }

  private Load.Cost load(ConfiguredStore configured, Generator data) throws IOException {
    Load load = new Load(configured, data, directory);
    load.write();
    return load.finish();
  }

  private static ConfiguredStore configured(String id) {
    return ConfiguredStore.of(
        Providers.find(id), Cell.bulk("", "", Operation.WRITE, SHAPE, Map.of()));
  }
}
