package dev.kvbench.engine.traffic;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.kvbench.data.GeneratedValues;
import dev.kvbench.data.Generator;
import dev.kvbench.engine.VerificationException;
import dev.kvbench.model.Capability;
import dev.kvbench.model.StoreFacts;
import dev.kvbench.spec.Cell;
import dev.kvbench.spec.Metric;
import dev.kvbench.spec.Part;
import dev.kvbench.spec.Slice;
import dev.kvbench.spec.ValueSizes;
import dev.kvbench.store.Providers;
import dev.kvbench.study.Cells;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.agrona.concurrent.UnsafeBuffer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

/** Several writers, batches, prefixes and ranges, on real stores and on faulty ones. */
class ServiceTrafficTest {

  private static final String TENANTS = "tenant:{0..11}:order:{seq}";

  @TempDir Path folder;

  static Stream<String> stores() {
    return Cells.BUILT_IN.stream().map(StoreFacts::id);
  }

  static Stream<String> orderedStores() {
    return Cells.BUILT_IN.stream()
        .filter(store -> store.has(Capability.ORDERED))
        .map(StoreFacts::id);
  }

  @ParameterizedTest
  @MethodSource("stores")
  void everyStoreServesThreadsThatAllReadAndWrite(String store) throws IOException {
    String scans =
        Providers.find(store).facts().has(Capability.ORDERED)
            ? "scan = 10, prefixScan = 10, length = 20, read = 20"
            : "read = 40";
    Map<Slice, Map<Metric, Double>> figures =
        run(
            store,
            "user:{8..12}:{uuid}",
            "threads = 3\noptions.valueType = 'json'\ntraffic = { multiGet = 10, miss = 20, insert = 20, update = 20, delete = 10, batchSize = 2, "
                + scans
                + " }");
    assertThat(figures)
        .containsKeys(
            new Slice(Part.HIT, null), new Slice(Part.BATCH, null), new Slice(Part.COMMIT, null));
  }

  @ParameterizedTest
  @MethodSource("orderedStores")
  void everyOrderedStoreExpiresRangesBesideScansOfTheirPrefixes(String store) throws IOException {
    Map<Slice, Map<Metric, Double>> figures =
        run(
            store,
            TENANTS,
            "traffic = { length = 5, miss = 30, batchSize = 3, clients = 'threads=2 insert=70 deleteRange=14 prefixScan=16; read=40 scan=20 prefixScan=40' }");
    assertThat(figures).containsKeys(new Slice(Part.SCAN, null), new Slice(Part.WRITE, null));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      value = {
        "one-open-writer | bytes32 | threads = 4; traffic = { read = 50, update = 30, insert = 20, batchSize = 3 }",
        "rocksdb | queue:{seq} | traffic = { length = 1, clients = 'insert=100; threads=2 delete=30 prefixScan=40 read=30' }",
        "lmdb-agrona | {hash:3}/{time}/{0..150} | traffic = { insert = 50, prefixScan = 50, length = 7, distribution = 'latest' }",
        "mvstore | "
            + TENANTS
            + " | threads = 2; options.stage = 'deleted'; traffic = { prefixScan = 50, update = 50 }",
        "rocksdb | "
            + TENANTS
            + " | options.optionsString = 'prefix_extractor=capped:9'; traffic = { prefixScan = 80, insert = 20 }"
      })
  void otherShapesOfTrafficPassTheirChecks(String store, String keys, String lines)
      throws IOException {
    assertThat(
            run(store, keys, lines.replaceAll("; (?=traffic|options)", "\n"))
                .get(Slice.WHOLE)
                .get(Metric.SAMPLES))
        .isPositive();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "loses-a-concurrent-write | 2 | insert = 100 | is missing",
        "loses-a-concurrent-write | 2 | delete = 100 | came back",
        "mixes-up-a-batch | 1 | multiGet = 100 | met other bytes",
        "overruns-a-prefix | 1 | prefixScan = 100 | a scan met other bytes",
        "cuts-a-prefix-short | 1 | prefixScan = 100 | a scan ended before entry",
        "zeroes-batches | 1 | multiGet = 100 | has a wrong byte",
        "zeroes-prefix-scans | 1 | prefixScan = 100 | has a wrong byte",
        "keeps-its-data-elsewhere | 1 | read = 100 | its folder holds 0 bytes",
        "sees-only-its-own-thread | 1 | read = 100, writer = 5000 | has a stale value",
        "sees-only-its-own-thread | 1 | clients = 'read=100; threads=2 update=100' | has a stale value",
        "ignores-deletes | 1 | insert = 80, deleteRange = 20, length = 4 | came back",
        // The others must not wait for ever for the lock of the writer that failed.
        "never-refreshes | 4 | read = 50, update = 50, batchSize = 20 | has a stale value"
      })
  void aWrongAnswerFailsTheCell(String store, int threads, String mix, String cause) {
    assertThatThrownBy(
            () -> run(store, TENANTS, "threads = %s\ntraffic = { %s }".formatted(threads, mix)))
        .isInstanceOf(VerificationException.class)
        .hasMessageContaining(cause);
  }

  @Test
  void aValueThatDecodesToAVersionThatNobodyWroteIsNotThatEntrys() {
    GeneratedValues values = new GeneratedValues(ValueSizes.of(100), 0, 1);
    Cell cell = Cells.traffic("mvstore", "mixed", 600, "read = 50, update = 50");
    OperationGenerator generator =
        GeneratedSource.of(cell, Cells.trafficOf(cell), folder, folder, 1).generators(1).get(0);
    generator.next();
    UnsafeBuffer value = new UnsafeBuffer(new byte[100]);
    values.write(generator.id(), 1L << 30, value);
    VersionLimit versions = new VersionLimit();
    AnswerCheck check =
        new AnswerCheck(
            generator,
            Generator.of(cell, 1).keys(),
            values,
            versions,
            List.of(new RecentWrites(1)));
    assertThatThrownBy(() -> check.lookup(0, value)).hasMessageContaining("other bytes");
    versions.allow(1L << 30);
    assertThat(check.lookup(0, value)).isTrue();
  }

  @Test
  void eachGroupKeepsItsOwnRate() throws IOException {
    Cell cell =
        Cells.traffic(
            "lmdb-agrona",
            "mixed",
            100,
            "clients = 'threads=3 read=100 rate=3000; threads=2 update=100 rate=500'");
    Map<Slice, Map<Metric, Double>> figures =
        Engines.run(Cells.lasting(1, cell), folder, () -> new FakeClock(0));
    assertThat(figures.get(new Slice(Part.HIT, null))).containsEntry(Metric.SAMPLES, 3_000.0);
    assertThat(figures.get(new Slice(Part.WRITE, null))).containsEntry(Metric.SAMPLES, 500.0);
  }

  @Test
  void deferredWorkCountsInFullBesideSeveralThreads() throws IOException {
    Map<Metric, Double> whole =
        run("rocksdb", "bytes32", "threads = 4\ntraffic.update = 100").get(Slice.WHOLE);
    double nanos = whole.get(Metric.ELAPSED) + whole.get(Metric.SETTLE) * whole.get(Metric.SAMPLES);
    assertThat(whole.get(Metric.THROUGHPUT))
        .isCloseTo(1e9 * whole.get(Metric.SAMPLES) / nanos, withinPercentage(0.1));
  }

  @Test
  void rocksDbCountsItsBlocksAndCompactions() throws IOException {
    Map<Metric, Double> cached =
        run("rocksdb", "bytes32", "threads = 2\ntraffic.read = 100").get(Slice.WHOLE);
    assertThat(cached)
        .containsEntry(Metric.CACHE_HIT_RATE, 1.0)
        .containsEntry(Metric.BLOCKS_READ, 0.0)
        .doesNotContainKey(Metric.STALLS);
    assertThat(
            run(
                    "rocksdb",
                    "bytes32",
                    "options.optionsString = 'block_based_table_factory.no_block_cache=true'\ntraffic.read = 100")
                .get(Slice.WHOLE))
        .containsEntry(Metric.BLOCKS_READ, 1.0);
    Map<Metric, Double> flushed =
        run("rocksdb", "bytes32", "traffic.update = 100").get(Slice.WHOLE);
    assertThat(flushed)
        .containsEntry(Metric.STALLS, 0.0)
        .containsEntry(Metric.STALLED, 0.0)
        .containsEntry(Metric.COMPACTED, 0.0);
    assertThat(
            run(
                    "rocksdb",
                    "bytes32",
                    "options.optionsString = 'level0_file_num_compaction_trigger=2'\ntraffic.update = 100")
                .get(Slice.WHOLE)
                .get(Metric.COMPACTED))
        .isBetween(600 * 132.0, 2 * 600 * 132.0);
  }

  private Map<Slice, Map<Metric, Double>> run(String store, String keys, String lines)
      throws IOException {
    return Engines.run(
        Cells.lasting(
            0.3,
            Cells.of(store, "mixed", keys, 600, "stores = '%s'\n%s".formatted(store, lines))
                .get(0)),
        folder,
        NanoClock::new);
  }
}
