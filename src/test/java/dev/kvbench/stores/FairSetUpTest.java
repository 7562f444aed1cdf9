package dev.kvbench.stores;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kvbench.contract.Stores;
import dev.kvbench.data.Generator;
import dev.kvbench.engine.ConfiguredStore;
import dev.kvbench.engine.bulk.Load;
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
import dev.kvbench.study.Cells;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The points at which an adapter could flatter or wrong its library. */
class FairSetUpTest {
  @TempDir Path folder;

  @ParameterizedTest
  @ValueSource(strings = {"lmdb-bb", "lmdb-agrona", "lmdb-jni", "lmdb-lwjgl"})
  void lmdbHasASlotForTheReaderAndTheCursorOfEachThread(String id) throws Exception {
    Loadable.assume(id);
    List<AutoCloseable> held = new ArrayList<>();
    try (Store store = open(Cells.of(id, "readKey", 9, "threads = 200").get(0))) {
      for (int thread = 0; thread < 200; thread++) {
        Collections.addAll(held, store.reader(), store.cursor());
      }
      assertThat(store.effectiveSettings())
          .containsEntry("maxReaders", "402")
          .containsEntry("flags", "MDB_NOMETASYNC MDB_NOSYNC MDB_NOTLS MDB_WRITEMAP");
      for (AutoCloseable view : held) {
        view.close();
      }
    }
  }

  @Test
  void sqliteReadsAndWritesThroughOneConnectionInEachThread() throws IOException {
    try (Store store = open(Cells.traffic("sqlite", "update", 9, ""))) {
      try (Writer writer = store.writer()) {
        Stores.put(writer, "01", "aa");

        // Only the writer's own connection sees what it has not committed.
        assertThat(Stores.get(store, "01")).isEqualTo("aa");
        assertThat(CompletableFuture.supplyAsync(() -> Stores.get(store, "01")).join()).isNull();
      }
      assertThat(Stores.get(store, "01")).isNull();
    }
  }

  @ParameterizedTest
  @CsvSource({"'', 45000", "options.retentionTime = 0, 0"})
  void mvStoreKeepsItsDefaultRetentionUnlessAsked(String option, String millis) throws IOException {
    try (Store store =
        open(Cells.of("mvstore", "update", 9, "stores = 'mvstore'\n" + option).get(0))) {
      assertThat(store.effectiveSettings())
          .containsEntry("retentionTime", millis)
          .containsEntry("versionsToKeep", "5");
    }
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void xodusTakesEntriesUpToItsStatedLimitAndLargerOnesAreUnsupported(boolean prefixing)
      throws IOException {
    StoreFacts facts = Providers.find("xodus").facts();
    Function<Integer, Cell> of =
        size ->
            Cell.bulk(
                    "",
                    "xodus",
                    Operation.WRITE,
                    new DataShape(3, KeyType.parse("bytes32"), size - 32, Order.RANDOM),
                    Map.of())
                .withOptions(Map.of("prefixing", "" + prefixing));
    Cell largest = of.apply(facts.maxEntrySize());

    assertThat(load(largest).diskBytes()).isGreaterThan(3L * facts.maxEntrySize());
    assertThat(largest.whyUnsupportedBy(facts)).isEmpty();
    assertThat(of.apply(8 << 20).whyUnsupportedBy(facts))
        .contains("Xodus takes at most 8,388,576 bytes for a key and its value");
  }

  @Test
  void chronicleIsKilledOnlyWithItsChecksums() {
    StoreFacts facts = Providers.find("chronicle").facts();

    assertThat(
            Cells.traffic("chronicle", "recover", 9, "durability = 'none'")
                .whyUnsupportedBy(facts)
                .orElseThrow())
        .contains("no entry checksums");
    assertThat(
            Cells.traffic("chronicle", "recover", 9, "durability = 'process'")
                .whyUnsupportedBy(facts))
        .isEmpty();
  }

  @Test
  void jeReadsAnEntryThatItsOwnThreadHasLocked() throws IOException {
    try (Store store = open(Cells.traffic("je", "update", 9, ""));
        Writer writer = store.writer()) {
      Stores.put(writer, "01", "aa");

      assertThat(Stores.get(store, "01")).isEqualTo("aa");
    }
  }

  @ParameterizedTest
  @CsvSource({"leveldb-java, 100", "rocksdb, 8000"})
  void compactionGivesBackTheSpaceOfDeletedEntries(String id, int valueSize) throws IOException {
    DataShape shape = new DataShape(2_000_000 / valueSize, KeyType.INT, valueSize, Order.RANDOM);
    Cell cell = Cell.bulk("", id, Operation.WRITE, shape, Map.of());
    long loaded = load(cell).diskBytes();
    try (Store store = open(cell)) {
      List<Map.Entry<String, String>> entries;
      try (Cursor cursor = store.cursor()) {
        entries = Stores.forwards(cursor);
      }
      try (Writer writer = store.writer()) {
        IntStream.range(0, entries.size())
            .filter(place -> place % 4 > 0)
            .forEach(place -> Stores.delete(writer, entries.get(place).getKey()));
        writer.commit();
      }
      store.settle();
    }

    Providers.find(id).compact(folder, ConfiguredStore.of(cell).config());

    assertThat(Disk.allocatedBytes(folder)).isLessThan(loaded / 2);
    try (Store store = open(cell);
        Cursor cursor = store.cursor()) {
      assertThat(Stores.forwards(cursor)).hasSize((int) (shape.entries() + 3) / 4);
    }
  }

  private Load.Cost load(Cell cell) throws IOException {
    Load load =
        new Load(
            ConfiguredStore.of(Providers.find(cell.store()), cell),
            Generator.of(cell.data(), 0, 1),
            folder);
    load.write();
    return load.finish();
  }

  private Store open(Cell cell) throws IOException {
    return ConfiguredStore.of(Providers.find(cell.store()), cell).open(folder);
  }

  @ParameterizedTest
  @CsvSource({"'', false", "options.oneProcess = false, true"})
  void sqliteSharesItsLogsIndexWithOtherProcessesOnlyIfAsked(String option, boolean shared)
      throws IOException {
    try (Store store =
        open(Cells.of("sqlite", "update", 9, "stores = 'sqlite'\n" + option).get(0))) {
      Stores.commit(store, "01", "aa");

      assertThat(Files.exists(folder.resolve("data.sqlite-shm"))).isEqualTo(shared);
    }
  }

  @ParameterizedTest
  @CsvSource({"8000, '', true", "100, '', false", "8000, 0, false", "1500, 1000, true"})
  void rocksDbPutsLargeValuesInBlobFiles(int valueSize, String from, boolean inBlobs)
      throws IOException {
    DataShape shape = new DataShape(100, KeyType.INT, valueSize, Order.RANDOM);
    load(
        Cell.bulk("", "rocksdb", Operation.WRITE, shape, Map.of())
            .withOptions(from.isEmpty() ? Map.of() : Map.of("blobsFrom", from)));

    long blobBytes =
        Disk.filesIn(folder).stream()
            .filter(file -> file.toString().endsWith(".blob"))
            .mapToLong(file -> file.toFile().length())
            .sum();
    assertThat(blobBytes / (100L * valueSize)).isEqualTo(inBlobs ? 1 : 0);
  }
}
