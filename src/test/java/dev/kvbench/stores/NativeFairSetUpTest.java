package dev.kvbench.stores;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kvbench.contract.Stores;
import dev.kvbench.data.Generator;
import dev.kvbench.engine.ConfiguredStore;
import dev.kvbench.engine.bulk.Load;
import dev.kvbench.model.Capability;
import dev.kvbench.model.StoreFacts;
import dev.kvbench.probe.Disk;
import dev.kvbench.spec.Cell;
import dev.kvbench.spec.DataShape;
import dev.kvbench.spec.KeyType;
import dev.kvbench.spec.Operation;
import dev.kvbench.spec.Order;
import dev.kvbench.store.Cursor;
import dev.kvbench.store.Providers;
import dev.kvbench.store.Store;
import dev.kvbench.store.Writer;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.agrona.concurrent.UnsafeBuffer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Runs in the Maven profile "native" only. */
class NativeFairSetUpTest {
  @TempDir Path folder;

  @Test
  void bboltWritesItsFreeListOnlyWhenItSettles() throws IOException {
    try (Store store = open("bbolt")) {
      Stores.commit(store, "01", "aa");
      assertThat(bboltsFreeListPage()).isEqualTo(-1);

      store.settle();
      assertThat(bboltsFreeListPage()).isPositive();

      Stores.commit(store, "01", "bb");
      assertThat(bboltsFreeListPage()).isEqualTo(-1);
    }
  }

  @ParameterizedTest
  @CsvSource({"RANDOM, 1.75", "SEQUENTIAL, 1.2"})
  void libmdbxFillsItsPagesInEitherOrder(Order order, double mostOverFlat) throws IOException {
    DataShape shape = new DataShape(50_000, KeyType.parse("bytes32"), 100, order);
    Cell cell = Cell.bulk("", "mdbx", Operation.WRITE, shape, Map.of());
    Load load = new Load(ConfiguredStore.of(cell), Generator.of(cell, 1), folder);

    load.write();

    assertThat((double) load.finish().diskBytes() / shape.flatBytes()).isLessThan(mostOverFlat);
    assertThat(Providers.find("mdbx").facts().label()).isEqualTo("libmdbx (C)");
  }

  @ParameterizedTest
  @ValueSource(strings = {"mdbx", "redb", "mmdb"})
  void aRangeMayBeEmptyOrReachTheEndAndKeepsItsPlaceAmongTheChanges(String id) throws IOException {
    try (Store store = open(id)) {
      Stores.commit(store, "10", "aa", "30", "bb", "50", "cc");
      try (Writer writer = store.writer()) {
        Stores.put(writer, "40", "dd");
        assertThat(
                List.of(
                    delete(writer, 0x11, 0x30),
                    delete(writer, 0x60, 0x70),
                    delete(writer, 0x31, 0x70)))
            .containsOnly(true);
        Stores.put(writer, "45", "ee");
        writer.commit();
      }

      try (Cursor cursor = store.cursor()) {
        assertThat(Stores.forwards(cursor))
            .extracting(Map.Entry::getKey)
            .containsExactly("10", "30", "45");
      }
    }
  }

  @Test
  void theEnginesThatCanWriteConcurrentlyGetNoLock() {
    assertThat(Providers.facts())
        .filteredOn(store -> store.bridged() && store.has(Capability.CONCURRENT_WRITERS))
        .extracting(StoreFacts::id)
        .containsExactlyInAnyOrder("mmdb", "sled", "badger");
  }

  private static boolean delete(Writer writer, int from, int to) {
    return writer.deleteRange(
        new UnsafeBuffer(new byte[] {(byte) from}), new UnsafeBuffer(new byte[] {(byte) to}));
  }

  /** What the newer of the two meta pages says; -1 if no list is stored. */
  private long bboltsFreeListPage() throws IOException {
    ByteBuffer file =
        ByteBuffer.wrap(Files.readAllBytes(folder.resolve("data.bolt")))
            .order(ByteOrder.nativeOrder());
    int pageSize = file.getInt(24);
    int transactionId = 64;
    int freeList = 48;
    int newer = file.getLong(transactionId) > file.getLong(pageSize + transactionId) ? 0 : pageSize;
    return file.getLong(newer + freeList);
  }

  private Store open(String id) throws IOException {
    return Providers.find(id).open(folder, Stores.fastestConfig(Providers.find(id)));
  }

  @ParameterizedTest
  @CsvSource({"8000, false, true", "100, false, false", "8000, true, false"})
  void badgerLogsLargeValuesUnlessTheyAreToBeCompressed(
      int valueSize, String compression, boolean logged) throws IOException {
    DataShape shape = new DataShape(100, KeyType.INT, valueSize, Order.RANDOM);
    Cell cell =
        Cell.bulk("", "badger", Operation.WRITE, shape, Map.of())
            .withOptions(Map.of("compression", compression));
    Load load = new Load(ConfiguredStore.of(cell), Generator.of(cell, 1), folder);
    load.write();
    load.finish();

    long logBytes =
        Disk.filesIn(folder).stream()
            .filter(file -> file.toString().endsWith(".vlog"))
            .mapToLong(file -> file.toFile().length())
            .sum();
    assertThat(logBytes / (100L * valueSize)).isEqualTo(logged ? 1 : 0);
  }
}
