package dev.kvbench.engine.traffic;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.util.concurrent.MoreExecutors;
import dev.kvbench.data.Generator;
import dev.kvbench.engine.ConfiguredStore;
import dev.kvbench.engine.bulk.Load;
import dev.kvbench.engine.bulk.ReadPass;
import dev.kvbench.model.Capability;
import dev.kvbench.model.MemoryUse;
import dev.kvbench.model.StoreFacts;
import dev.kvbench.probe.BackgroundWork;
import dev.kvbench.probe.Disk;
import dev.kvbench.spec.Cell;
import dev.kvbench.spec.Metric;
import dev.kvbench.spec.Operation;
import dev.kvbench.spec.Stage;
import dev.kvbench.store.Store;
import dev.kvbench.stores.Loadable;
import dev.kvbench.study.Cells;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

/** Many stores in one JVM, and their memory. */
@Timeout(value = 120, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class InstancesTest {
  private static final long MIB = 1 << 20;

  @TempDir Path folder;

  static Stream<String> orderedStores() {
    return Cells.BUILT_IN.stream()
        .filter(store -> store.has(Capability.REVERSE) && !store.bridged())
        .map(StoreFacts::id);
  }

  /** LevelDB once hung here, as its instances have one thread for their compactions. */
  @ParameterizedTest
  @MethodSource("orderedStores")
  void theyAreReadAsOneStoreInBothDirections(String store) throws IOException {
    Loadable.assume(store);
    Cell cell = Cells.of(store, "write", 300, "options = { instances = 3 }").get(0);
    Generator data = Generator.of(cell, 1);
    Load load = new Load(ConfiguredStore.of(cell), data, folder);
    load.write();
    load.finish();

    try (Store all = ConfiguredStore.of(cell).open(folder)) {
      Stream.of(Operation.READ_KEY, Operation.READ_REV)
          .forEach(pass -> ReadPass.of(pass, data).audit(all));
    }
    assertThat(folder.toFile().list()).containsExactlyInAnyOrder("0", "1", "2");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "lmdb-agrona | read = 40, update = 30, insert = 10, delete = 10, scan = 10",
        "lmdb-agrona | multiGet = 40, update = 60, batchSize = 5",
        "sqlite | prefixScan = 30, insert = 60, deleteRange = 10, length = 5",
        "rocksdb | prefixScan = 30, insert = 60, deleteRange = 10, length = 5"
      })
  void severalThreadsWriteToThem(String store, String mix) throws IOException {
    Cell cell =
        Cells.of(
                store,
                "mixed",
                "s:{0..3}:{time}",
                1_000,
                "threads = 2\noptions = { instances = 5 }\ntraffic = { " + mix + " }")
            .get(0);

    assertThat(
            Engines.measure(cell, folder, NanoClock::new, List.of())
                .figure(Metric.SAMPLES)
                .orElseThrow())
        .isPositive();
  }

  @ParameterizedTest
  @CsvSource({"false, true", "true, true", "false, false", "true, false"})
  void rocksDbKeepsOneBudgetAndLimitsItsWriteBuffersOnlyIfTheyShareIt(
      boolean families, boolean shared) throws IOException {
    Cell cell =
        Cells.of(
                "rocksdb",
                "update",
                200_000,
                "stores = 'rocksdb'\noptions = { instances = 4, cacheBudget = '16M', columnFamilies = %s, sharedMemory = %s }"
                    .formatted(families, shared))
            .get(0);

    try (Store store = ConfiguredStore.of(cell).open(folder)) {
      Aging.rewrite(store, Generator.of(cell, 1), Stage.LOADED, LongStream.range(0, 200_000));
      BackgroundWork.await();
      Map<String, String> settings = store.effectiveSettings();

      assertThat(settings).containsEntry(Store.CACHE_BYTES, String.valueOf(16 * MIB));
      assertThat(settings.get("write_buffer_manager"))
          .isEqualTo(shared ? "new WriteBufferManager(8388608L, cache)" : null);
      assertThat(Disk.filesIn(folder).stream().anyMatch(file -> file.toString().endsWith(".sst")))
          .as("flushed")
          .isEqualTo(shared);
      if (!shared) {
        assertThat(store.memory().get(MemoryUse.WRITE_BUFFERS)).isBetween(25 * MIB, 45 * MIB);
      }
    }
    assertThat(Files.exists(folder.resolve("CURRENT"))).isEqualTo(families);
  }

  /** At this rate, the round alone would write 13 KB. */
  @Test
  @EnabledOnOs(OS.LINUX)
  void aLimitOnMemoryFillsTheWriteBuffersFirst() throws IOException {
    Cell cell =
        Cells.lasting(
            0.1,
            0.1,
            Cells.of(
                    "rocksdb",
                    "update",
                    20_000,
                    "stores = 'rocksdb'\noptions = { instances = 4, sharedMemory = false, writeBufferMiB = 8 }\ntraffic = { rate = 1000, durability = 'none', slo = 'memory<64G' }")
                .get(0));
    GeneratedSource source = GeneratedSource.of(cell, Cells.trafficOf(cell), folder, folder, 1);
    source.prepare();

    try (Store store = source.open();
        MemoryWatch watch = new MemoryWatch(store)) {
      assertThat(
              new MemoryFill(
                      store,
                      source.data(),
                      source.traffic(),
                      watch,
                      List.of(MoreExecutors.newDirectExecutorService()))
                  .run())
          .isTrue();
      Map<Metric, Double> figures = watch.finish(System.nanoTime());

      assertThat(
              Disk.filesIn(folder).stream()
                  .filter(file -> file.toString().endsWith(".sst"))
                  .count())
          .as("each has flushed")
          .isGreaterThan(4);
      assertThat(figures)
          .containsKeys(
              Metric.LEVELLED,
              Metric.IN_HEAP,
              Metric.IN_CACHES,
              Metric.IN_WRITE_BUFFERS,
              Metric.IN_INDEXES);
    }
  }
}
