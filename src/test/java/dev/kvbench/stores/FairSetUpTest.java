package dev.kvbench.stores;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.util.concurrent.Uninterruptibles;
import com.sleepycat.je.DbInternal;
import com.sleepycat.je.Environment;
import com.sleepycat.je.cleaner.Cleaner;
import com.sleepycat.je.utilint.TestHook;
import com.sleepycat.je.utilint.TestHookAdapter;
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
import dev.kvbench.store.Providers;
import dev.kvbench.store.Reader;
import dev.kvbench.store.Store;
import dev.kvbench.store.Writer;
import dev.kvbench.study.Cells;
import java.io.IOException;
import java.lang.reflect.Method;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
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

  @Test
  void xodusSettlesUntilItsCollectorHasFreedTheGarbage() throws IOException {
    try (Store store = open(Cells.traffic("xodus", "update", 9, ""))) {
      overwriteOneMebibyte(store);
    }
    // Its collector leaves the newest files of 8 MiB alone.
    assertThat(Disk.allocatedBytes(folder)).isLessThan(40 << 20);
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
                Map.of("prefixing", "" + prefixing));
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

  @ParameterizedTest
  @ValueSource(strings = {"leveldb", "leveldb-java", "rocksdb"})
  void readsLeaveTheTablesOfAnLsmStoreAsSettlingLeftThem(String id) throws IOException {
    Cell cell = Cells.traffic(id, "readKey", 9, "rate = 0");
    try (Store store = open(cell)) {
      // Two tables whose ranges overlap, so that a lookup in the older passes through the newer.
      Stores.commit(store, "10", "aa", "50", "aa", "90", "aa");
      store.settle();
      Stores.commit(store, "10", "bb", "90", "bb");
      store.settle();
    }
    Set<String> settled = tables();

    try (Store store = open(cell);
        Reader reader = store.reader()) {
      for (int lookup = 0; lookup < 100_000; lookup++) {
        Stores.get(reader, "50");
      }
      assertThat(tables()).hasSize(2).isEqualTo(settled);
    }
  }

  @Test
  void jeSettlesUntilItsCleanerHasFreedTheGarbage() throws IOException {
    try (Store store = open(Cells.traffic("je", "update", 9, ""))) {
      overwriteOneMebibyte(store);
    }
    // Its cleaner leaves the newest files of 10 MB alone.
    assertThat(Disk.allocatedBytes(folder)).isLessThan(40 << 20);
  }

  @Test
  void jeSettlingWaitsForTheFileThatItsCleanerThreadHasBegun() throws Exception {
    Thread test = Thread.currentThread();
    CompletableFuture<Set<Long>> begun = new CompletableFuture<>();
    try (Store store = open(Cells.traffic("je", "update", 9, ""));
        Environment sameStore = new Environment(folder.toFile(), null)) {
      Cleaner cleaner = DbInternal.getNonNullEnvImpl(sameStore).getCleaner();
      Method onFileChosen = Cleaner.class.getDeclaredMethod("setFileChosenHook", TestHook.class);
      onFileChosen.setAccessible(true);
      onFileChosen.invoke(
          cleaner,
          new TestHookAdapter<Void>() {
            @Override
            public void doHook() {
              if (!Thread.currentThread().equals(test)
                  && begun.complete(cleaner.getFileSelector().getInProgressFiles())) {
                Uninterruptibles.sleepUninterruptibly(Duration.ofSeconds(1));
              }
            }
          });
      try (Writer writer = store.writer()) {
        for (int version = 0; version < 120 && !begun.isDone(); version++) {
          writer.key(1);
          writer.value(1 << 20);
          writer.put();
          writer.commit();
        }
      }
      cleaner.wakeupActivate();
      Set<Long> files = begun.get(1, TimeUnit.MINUTES);

      store.settle();

      assertThat(cleaner.getFileSelector().getInProgressFiles()).doesNotContainAnyElementsOf(files);
    }
  }

  @Test
  void jeCompactsALogThatItsCleanerWouldLeaveAlone() throws IOException {
    Cell cell = Cells.traffic("je", "update", 9, "");
    try (Store store = open(cell);
        Writer writer = store.writer()) {
      for (int entry = 0; entry < 80; entry++) {
        writer.key(1).putByte(0, (byte) (entry % 3 == 0 ? 0 : entry));
        writer.value(1 << 20);
        writer.put();
        writer.commit();
      }
      store.settle();
    }
    long settled = Disk.allocatedBytes(folder);

    Providers.find("je").compact(folder, ConfiguredStore.of(Providers.find("je"), cell).config());

    assertThat(Disk.allocatedBytes(folder)).isBetween(54L << 20, (long) (0.85 * settled));
  }

  @Test
  void jeReadsAnEntryThatItsOwnThreadHasLocked() throws IOException {
    try (Store store = open(Cells.traffic("je", "update", 9, ""));
        Writer writer = store.writer()) {
      Stores.put(writer, "01", "aa");

      assertThat(Stores.get(store, "01")).isEqualTo("aa");
    }
  }

  @Test
  void theJavaPortOfLevelDbSettlesUntilNoCompactionIsLeft() throws IOException {
    try (Store store = open(Cells.traffic("leveldb-java", "update", 9, ""))) {
      overwriteOneMebibyte(store);
      Set<String> settled = tables();
      store.settle();

      // Each flush holds four versions, and a fourth table in level 0 sets off a compaction.
      assertThat(tables()).isEqualTo(settled).hasSizeLessThan(7);
    }
  }

  /** Settling that returns early shows in only some of the compactions, so there are many. */
  @ParameterizedTest
  @ValueSource(strings = {"leveldb", "leveldb-java", "rocksdb"})
  void anLsmStoreHasDeletedItsCompactedTablesWhenSettlingReturns(String id) throws IOException {
    try (Store store = open(Cells.traffic(id, "update", 9, ""))) {
      for (int flush = 0; flush < 200; flush++) {
        Stores.commit(store, "10", "aa");
        store.settle();
        Set<String> settled = tables();
        store.settle();

        // Level 0 holds up to three tables, and RocksDB moves its first four down as they are.
        assertThat(tables()).isEqualTo(settled).hasSizeBetween(1, 7);
      }
    }
  }

  private static void overwriteOneMebibyte(Store store) {
    try (Writer writer = store.writer()) {
      for (int version = 0; version < 120; version++) {
        writer.key(1);
        writer.value(1 << 20);
        writer.put();
        writer.commit();
      }
    }
    store.settle();
  }

  private Set<String> tables() {
    return Set.of(folder.toFile().list((directory, name) -> name.endsWith(".sst")));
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
}
