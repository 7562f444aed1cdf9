package dev.kvbench.stores;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.util.concurrent.Uninterruptibles;
import com.sleepycat.je.DbInternal;
import com.sleepycat.je.Environment;
import com.sleepycat.je.cleaner.Cleaner;
import com.sleepycat.je.utilint.TestHook;
import com.sleepycat.je.utilint.TestHookAdapter;
import dev.kvbench.contract.Stores;
import dev.kvbench.engine.ConfiguredStore;
import dev.kvbench.probe.Disk;
import dev.kvbench.spec.Cell;
import dev.kvbench.store.Providers;
import dev.kvbench.store.Reader;
import dev.kvbench.store.Store;
import dev.kvbench.store.Writer;
import dev.kvbench.study.Cells;
import java.io.IOException;
import java.lang.reflect.Method;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What settling and compaction leave in a store's folder. */
class SettlingTest {
  @TempDir Path folder;

  @Test
  void xodusSettlesUntilItsCollectorHasFreedTheGarbage() throws IOException {
    try (Store store = open(Cells.traffic("xodus", "update", 9, ""))) {
      overwriteOneMebibyte(store);
    }
    // Its collector leaves the newest files of 8 MiB alone.
    assertThat(Disk.allocatedBytes(folder)).isLessThan(40 << 20);
  }

  @ParameterizedTest
  @ValueSource(strings = {"leveldb", "leveldb-java", "rocksdb"})
  void readsLeaveTheTablesOfAnLsmStoreAsSettlingLeftThem(String id) throws IOException {
    Loadable.assume(id);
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
          commitOneMebibyte(writer);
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
    Loadable.assume(id);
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
        commitOneMebibyte(writer);
      }
    }
    store.settle();
  }

  private static void commitOneMebibyte(Writer writer) {
    writer.key(1);
    writer.value(1 << 20);
    writer.put();
    writer.commit();
  }

  private Set<String> tables() {
    return Set.of(folder.toFile().list((directory, name) -> name.endsWith(".sst")));
  }

  private Store open(Cell cell) throws IOException {
    return ConfiguredStore.of(Providers.find(cell.store()), cell).open(folder);
  }
}
