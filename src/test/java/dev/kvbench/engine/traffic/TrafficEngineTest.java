package dev.kvbench.engine.traffic;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;
import static org.assertj.core.api.Assertions.withinPercentage;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.kvbench.engine.VerificationException;
import dev.kvbench.model.Capability;
import dev.kvbench.plugins.TroubledStores;
import dev.kvbench.plugins.Wrapper;
import dev.kvbench.probe.Delays;
import dev.kvbench.spec.Cell;
import dev.kvbench.spec.Metric;
import dev.kvbench.spec.Part;
import dev.kvbench.spec.Slice;
import dev.kvbench.spec.Traffic;
import dev.kvbench.store.Providers;
import dev.kvbench.store.Store;
import dev.kvbench.study.Cells;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Supplier;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Traffic on real stores, and what it makes of a store with a trouble. */
class TrafficEngineTest {
  private static final String EVERYTHING =
      "read = 30, miss = 30, insert = 20, update = 15, readModifyWrite = 5, delete = 15";

  private static final long STALL_NANOS = 200_000_000;

  @TempDir Path folder;

  static Stream<Arguments> storesAndBatches() {
    return Providers.all().stream()
        .filter(Wrapper::isShipped)
        .flatMap(
            provider -> Stream.of(1, 7).map(batch -> Arguments.of(provider.facts().id(), batch)));
  }

  @ParameterizedTest
  @MethodSource("storesAndBatches")
  void everyStoreServesAMixOfEveryAction(String store, int batch) throws IOException {
    String rest =
        Providers.find(store).facts().has(Capability.ORDERED) ? ", scan = 15, length = 30" : "";
    String mix = rest.isEmpty() ? EVERYTHING.replace("read = 30", "read = 45") : EVERYTHING + rest;
    Map<Slice, Map<Metric, Double>> figures =
        run(Cells.lasting(0.3, Cells.traffic(store, "mixed", 200, mix + ", batchSize = " + batch)));
    double ofParts =
        Stream.of(Part.HIT, Part.MISS, Part.SCAN, Part.WRITE)
            .mapToDouble(
                part ->
                    figures
                        .getOrDefault(new Slice(part, null), Map.of())
                        .getOrDefault(Metric.SAMPLES, 0.0))
            .sum();
    assertThat(figures.get(Slice.WHOLE).get(Metric.SAMPLES)).isPositive().isEqualTo(ofParts);
  }

  @Test
  void aStallAtAFixedRateShowsInEveryOperationThatQueuedBehindIt() throws IOException {
    Map<Metric, Double> paced =
        run(
                Cells.lasting(1, Cells.traffic("mvstore", "readKey", 100, "rate = 2000")),
                () -> new FakeClock(STALL_NANOS))
            .get(Slice.WHOLE);
    // 400 of the 2,000 operations were due during the stall, and waited 200 ms down to nothing.
    assertThat(paced.get(Metric.SAMPLES)).isEqualTo(2_000);
    assertThat(paced.get(Metric.MAX)).isGreaterThanOrEqualTo(STALL_NANOS);
    assertThat(paced.get(Metric.P99)).isGreaterThan(0.9 * STALL_NANOS);
    assertThat(paced.get(Metric.P90)).isGreaterThan(0.45 * STALL_NANOS);
  }

  @Test
  void withoutARateAStallCountsOnceAndEmptiesThePointsThatItCovers() throws IOException {
    Map<Slice, Map<Metric, Double>> figures =
        run(
            Cells.lasting(0.4, Cells.traffic("mvstore", "readKey", 100, "series = true")),
            () -> new FakeClock(STALL_NANOS));
    assertThat(figures.get(Slice.WHOLE).get(Metric.MAX)).isGreaterThanOrEqualTo(STALL_NANOS);
    assertThat(figures.get(Slice.WHOLE).get(Metric.P50)).isLessThan(0.45 * STALL_NANOS);
    assertThat(figures.values())
        .extracting(point -> point.get(Metric.THROUGHPUT))
        .hasSize(6)
        .contains(0.0);
  }

  @Test
  void aBackgroundThreadShowsInCpu() throws IOException {
    Map<Metric, Double> whole =
        run(Cells.traffic("burns-a-thread", "update", 100, "")).get(Slice.WHOLE);
    assertThat(whole.get(Metric.CPU) * whole.get(Metric.SAMPLES))
        .isGreaterThan(TroubledStores.BURN_NANOS);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "never-refreshes | read = 50, update = 50 | has a stale value",
        "never-refreshes | read = 50, update = 50, batchSize = 20 | has a stale value",
        "never-refreshes | scan = 50, update = 50 | has a stale value",
        "never-refreshes | read = 50, insert = 50 | is missing",
        "never-refreshes | read = 90, miss = 100, delete = 10 | was deleted and came back",
        "ignores-deletes | scan = 90, delete = 10 | was deleted and came back",
        "ignores-deletes | delete = 100 | was deleted and came back",
        "forgets-a-delete | read = 90, miss = 50, delete = 10 | was deleted and came back",
        "wrong-byte-by-key | read = 100 | has a wrong byte"
      })
  void aWrongAnswerFailsTheCell(String store, String mix, String cause) {
    Cell cell = Cells.lasting(5, Cells.traffic(store, "mixed", 100, mix + ", rate = 5000"));
    assertThatThrownBy(() -> run(cell))
        .isInstanceOf(VerificationException.class)
        .hasMessageContaining(cause);
  }

  @ParameterizedTest
  @ValueSource(longs = {1, 2, 3, 4, 5, 6, 7, 8})
  void theAuditFindsOneLostUpdateFromAWindowOfAFewEntries(long seed) throws IOException {
    Cell cell = Cells.traffic("loses-an-update", "update", 2_000, "batchSize = 10");
    GeneratedSource source = GeneratedSource.of(cell, Cells.trafficOf(cell), folder, folder, seed);
    List<Long> updated = new ArrayList<>();
    for (OperationGenerator replay = source.generators(seed).get(0);
        replay.steps() < 500;
        updated.add(replay.id())) {
      replay.next();
    }
    source.prepare();
    try (Store store = source.open()) {
      OperationGenerator generator = source.generators(seed).get(0);
      try (Client client =
          new Client(
              new GeneratedOperations(
                  generator,
                  source.data(),
                  store,
                  store::writer,
                  new VersionLimit(),
                  List.of(new RecentWrites(1))),
              new RateLimiter(0, 0, true, new NanoClock(), Delays.unknown()),
              source.traffic(),
              new AtomicBoolean())) {
        client.run(Client.Until.steps(500));
      }
      Throwable fault =
          catchThrowable(() -> new FinalAudit(source, List.of(generator), 64).check(store));
      if (updated.lastIndexOf(updated.get(0)) > 0) {
        assertThat(fault).as("a later update has made up for it").isNull();
      } else {
        assertThat(fault).hasMessageContaining("entry " + updated.get(0) + " has a stale value");
      }
    }
  }

  @Test
  void aStoreThatIsSizedInAdvanceHasRoomForAllItsInsertsAndThoseOfItsWarmUp() throws IOException {
    Cell cell = Cells.traffic("chronicle", "mixed", 10, "insert = 100, rate = 5000");
    Cell warmed = Cells.lasting(0.1, 1, cell);

    assertThat(run(Cells.lasting(1, cell), () -> new FakeClock(0)).get(Slice.WHOLE))
        .containsEntry(Metric.SAMPLES, 5_000.0);
    assertThat(warmed.capacity()).isGreaterThan((long) (5_000 * (Traffic.WARMUP_CAP_SECONDS + 1)));
    assertThat(run(warmed).get(Slice.WHOLE).get(Metric.WARMUP)).isGreaterThanOrEqualTo(0.5e9);
  }

  @Test
  void aWarmUpOnASmallStoreIsRecordedAndLeavesTheWorkWhole() throws IOException {
    Cell cell = Cells.traffic("lmdb-agrona", "delete", 200, "batchSize = 10");
    Map<Metric, Double> whole = run(Cells.lasting(0.1, 1, cell)).get(Slice.WHOLE);
    assertThat(whole.get(Metric.SAMPLES)).isEqualTo(100);
    assertThat(whole.get(Metric.WARMUP)).isGreaterThanOrEqualTo(0.5e9);
  }

  @Test
  void growthInsertsEveryEntryAndHasTwentyPoints() throws IOException {
    Map<Slice, Map<Metric, Double>> figures =
        run(Cells.traffic("xodus", "grow", 2_000, "batchSize = 50"));
    assertThat(figures.get(new Slice(Part.WRITE, null))).containsEntry(Metric.SAMPLES, 2_000.0);
    assertThat(
            figures.keySet().stream().filter(slice -> slice.part() == null && slice.at() != null))
        .extracting(Slice::at)
        .containsExactlyElementsOf(
            LongStream.rangeClosed(1, 20).mapToObj(point -> 100.0 * point).toList());
    assertThat(figures.get(new Slice(null, 2_000.0)).get(Metric.DISK)).isGreaterThan(2_000 * 132);
    assertThat(figures.get(new Slice(Part.HIT, 2_000.0)))
        .containsKey(Metric.TIME)
        .doesNotContainKey(Metric.P99);
  }

  @Test
  void theWriterBesideIsNotCountedAmongTheReaders() throws IOException {
    Cell cell =
        Cells.of(
                "lmdb-agrona",
                "readKey",
                100,
                "threads = 3\ntraffic = { writer = 500, rate = 3000 }")
            .get(0);
    Map<Slice, Map<Metric, Double>> figures = run(Cells.lasting(1, cell), () -> new FakeClock(0));
    assertThat(figures.get(Slice.WHOLE)).containsEntry(Metric.SAMPLES, 3_000.0);
    assertThat(figures.get(new Slice(Part.WRITE, null)).get(Metric.SAMPLES))
        .isBetween(498.0, 502.0);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "lmdb-bb",
        "lmdb-agrona",
        "lmdb-jni",
        "lmdb-lwjgl",
        "leveldb",
        "leveldb-java",
        "rocksdb",
        "mapdb",
        "mvstore",
        "xodus"
      })
  @Tag("slow")
  void compactionGivesBackTheSpaceOfDeletedEntries(String store) throws IOException {
    List<Double> sizes = new ArrayList<>();
    for (Cell cell :
        Cells.of(store, "readSeq", 30_000, "options.stage = ['deleted', 'compacted']")) {
      sizes.add(run(cell).get(Slice.WHOLE).get(Metric.DISK));
    }
    assertThat(sizes.get(1)).isLessThan(0.8 * sizes.get(0));
  }

  @ParameterizedTest
  @ValueSource(strings = {"leveldb", "leveldb-java", "rocksdb", "mapdb", "mvstore"})
  @Tag("slow")
  void compressionShrinksValuesThatAreMostlyZeros(String store) throws IOException {
    List<Double> sizes = new ArrayList<>();
    for (Cell cell :
        Cells.of(
            store,
            "readRange",
            20_000,
            "options = { compressible = 90, compression = [false, true] }")) {
      sizes.add(run(cell).get(Slice.WHOLE).get(Metric.DISK));
    }
    assertThat(sizes.get(1)).isLessThan(0.7 * sizes.get(0));
  }

  @Test
  void throughputCountsTheWorkThatWasPutOff() throws IOException {
    Map<Slice, Map<Metric, Double>> figures =
        run(Cells.traffic("rocksdb", "mixed", 100, "read = 50, update = 50"));
    Map<Metric, Double> whole = figures.get(Slice.WHOLE);
    Map<Metric, Double> writes = figures.get(new Slice(Part.WRITE, null));
    double settling = whole.get(Metric.SETTLE) * whole.get(Metric.SAMPLES);

    assertThat(settling).isPositive();
    assertThat(whole.get(Metric.THROUGHPUT))
        .isCloseTo(
            1e9 * whole.get(Metric.SAMPLES) / (whole.get(Metric.ELAPSED) + settling),
            withinPercentage(0.1));
    assertThat(writes.get(Metric.SETTLE) * writes.get(Metric.SAMPLES))
        .isCloseTo(settling, withinPercentage(0.1));
  }

  @ParameterizedTest
  @CsvSource({"readKey, 1, 1", "update, 3, 1", "readKey, 7, 2", "readKey, 20000, 1"})
  void throughputNeverExceedsASetRate(String operation, int rate, int threads) throws IOException {
    Cell cell =
        Cells.of(
                "lmdb-agrona",
                operation,
                100,
                "threads = %s\ntraffic.rate = %s".formatted(threads, rate))
            .get(0);

    assertThat(run(Cells.lasting(0.4, cell)).get(Slice.WHOLE).get(Metric.THROUGHPUT))
        .isPositive()
        .isLessThanOrEqualTo(rate);
  }

  @Test
  void trafficThatOnlyReadsSaysWhatItWrote() throws IOException {
    assumeTrue(Files.exists(Path.of("/proc/self/io")));

    assertThat(
            run(Cells.traffic("lmdb-agrona", "readKey", 100_000, "rate = 0"))
                .get(Slice.WHOLE)
                .get(Metric.WRITTEN))
        .isBetween(0.0, 0.5);
  }

  private Map<Slice, Map<Metric, Double>> run(Cell cell) throws IOException {
    return run(cell, NanoClock::new);
  }

  private Map<Slice, Map<Metric, Double>> run(Cell cell, Supplier<NanoClock> clocks)
      throws IOException {
    return Engines.run(cell, folder, clocks);
  }
}
