package dev.kvbench.engine.traffic;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.collect.Maps;
import com.google.common.primitives.UnsignedBytes;
import dev.kvbench.data.Generator;
import dev.kvbench.data.Keys;
import dev.kvbench.data.Layout;
import dev.kvbench.data.Values;
import dev.kvbench.engine.VerificationException;
import dev.kvbench.model.Database;
import dev.kvbench.probe.RunScratch;
import dev.kvbench.probe.Scratch;
import dev.kvbench.result.Outcome;
import dev.kvbench.run.data.CompiledFiles;
import dev.kvbench.spec.Cell;
import dev.kvbench.spec.Metric;
import dev.kvbench.spec.Mode;
import dev.kvbench.spec.RowSource;
import dev.kvbench.stores.Loadable;
import dev.kvbench.study.Catalog;
import dev.kvbench.study.Cells;
import dev.kvbench.study.EntryCount;
import dev.kvbench.study.Overrides;
import dev.kvbench.study.Sizing;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.LongStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.agrona.DirectBuffer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/**
 * Traffic on rows that are as awkward as can be: keys that start with other keys, and values that
 * are empty or equal.
 */
class OwnRowsTest {
  private static final byte[] LETTERS = {0, 0, 1, (byte) 0x80, (byte) 0xFF};

  private interface Use {
    void of(GeneratedSource source) throws IOException;
  }

  @Property(tries = 30, seed = "1")
  void everyKeyThatMayBeWrittenAscendsAndLeavesAGap(
      @ForAll long seed, @ForAll @IntRange(min = 20, max = 150) int entries, @ForAll boolean ranges)
      throws IOException {
    String mix =
        "threads = 3\ntraffic = { insert = 90, length = 2, %s = 10 }"
            .formatted(ranges ? "deleteRange" : "scan");
    on(
        rows(seed, 400),
        "mvstore",
        entries,
        mix,
        source -> {
          Keys.Expected key = source.data().keys().new Expected();
          Layout.Position position = source.data().layout().position();
          List<byte[]> keys = new ArrayList<>();
          position.moveTo(0);
          do {
            keys.add(bytes(key.of(position.id())));
            keys.add(bytes(key.absent(position.id())));
          } while (position.step(0, 4L * entries, false));

          assertThat(keys)
              .hasSize(8 * entries)
              .isSortedAccordingTo(UnsignedBytes.lexicographicalComparator());
          assertThat(keys).map(HexFormat.of()::formatHex).doesNotHaveDuplicates();
        });
  }

  @Test
  void theLoadAndTheFirstInsertsAreRowsOfTheUser() throws IOException {
    SortedMap<byte[], byte[]> rows = rows(1, 2_000);
    on(
        rows,
        "mvstore",
        500,
        "traffic = { insert = 100 }",
        source -> {
          Generator data = source.data();
          Keys.Expected key = data.keys().new Expected();
          Values.Expected value = data.values().new Expected();

          assertThat(LongStream.range(0, 550).map(data.layout()::idAt))
              .allSatisfy(
                  id -> assertThat(rows.get(bytes(key.of(id)))).isEqualTo(bytes(value.of(id, 0))));
          assertThat(
                  LongStream.range(0, 5_000).map(data.layout()::idAt).map(data.layout()::indexOf))
              .isSorted()
              .doesNotHaveDuplicates();
        });
  }

  @Test
  void anUpdateKeepsAValuesSizeAndAllButItsFirstBytes() throws IOException {
    on(
        rows(1, 200),
        "mvstore",
        200,
        "traffic = { update = 100 }",
        source -> {
          Values values = source.data().values();
          Values.Expected value = values.new Expected();
          for (long id = 0; id < 200; id++) {
            byte[] loaded = bytes(value.of(id, 0));
            byte[] updated = bytes(value.of(id, 70_001));

            int changed = Math.min(3, loaded.length);
            assertThat(Arrays.copyOfRange(updated, changed, updated.length))
                .isEqualTo(Arrays.copyOfRange(loaded, changed, loaded.length));
            assertThat(values.versionOf(id, value.of(id, 70_001)))
                .isEqualTo(loaded.length < 8 ? Values.SOME_VERSION : 70_001);
          }
        });
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "rocksdb | read = 30, miss = 30, insert = 20, update = 20, delete = 10, scan = 10, multiGet = 10 | 1",
        "rocksdb | prefixScan = 40, insert = 30, update = 10, delete = 20 | 3",
        "rocksdb | prefixScan = 30, scan = 10, insert = 50, deleteRange = 10, length = 5 | 2",
        "lmdb-agrona | prefixScan = 30, scan = 10, insert = 50, deleteRange = 10, length = 5 | 2",
        "lmdb-agrona | scan = 50, deleteRange = 50, length = 3 | 1",
        "mvstore | scan = 40, insert = 20, update = 20, delete = 20, distribution = 'zipfian' | 3",
        "sqlite | read = 50, readModifyWrite = 50 | 2"
      })
  void everyShareIsAnsweredAndVerified(String store, String mix, int threads) throws IOException {
    String prefix = mix.contains("prefixScan") ? "options = { prefixBytes = 3 }\n" : "";
    on(
        rows(2, 3_000),
        store,
        1_000,
        prefix + "threads = %s\ntraffic = { %s }".formatted(threads, mix),
        source ->
            assertThat(measure(source).figure(Metric.SAMPLES).orElseThrow()).isGreaterThan(20));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "never-refreshes | read = 50, update = 50 | has a stale value",
        "never-refreshes | read = 50, insert = 50 | is missing",
        "ignores-deletes | scan = 90, delete = 10 | was deleted and came back",
        "overruns-a-prefix | prefixScan = 100 | a scan met other bytes",
        "cuts-a-prefix-short | prefixScan = 100 | a scan ended before entry"
      })
  void aWrongAnswerStillFailsTheCell(String store, String mix, String cause) {
    String prefix =
        mix.contains("prefixScan")
            ? "options = { prefixBytes = %s }\n".formatted(store.startsWith("cuts") ? 1 : 3)
            : "";
    assertThatThrownBy(
            () ->
                on(
                    Maps.filterKeys(rows(3, 400), key -> key.length >= 3),
                    store,
                    200,
                    prefix + "traffic = { %s }".formatted(mix),
                    OwnRowsTest::measure))
        .isInstanceOf(VerificationException.class)
        .hasMessageContaining(cause);
  }

  private static Outcome.Measured measure(GeneratedSource source) throws IOException {
    try (TrafficEngine engine = new TrafficEngine(source, "", NanoClock::new)) {
      engine.load();
      engine.warmUp();
      return (Outcome.Measured) engine.measure().outcome();
    }
  }

  private static SortedMap<byte[], byte[]> rows(long seed, int count) {
    Random random = new Random(seed);
    SortedMap<byte[], byte[]> rows = new TreeMap<>(UnsignedBytes.lexicographicalComparator());
    while (rows.size() < count) {
      byte[] key = new byte[1 + random.nextInt(8)];
      for (int at = 0; at < key.length; at++) {
        key[at] = LETTERS[random.nextInt(LETTERS.length)];
      }
      rows.put(key, "ab".repeat(random.nextInt(12)).getBytes(StandardCharsets.UTF_8));
    }
    return rows;
  }

  private static void on(
      SortedMap<byte[], byte[]> rows, String store, long entries, String lines, Use use)
      throws IOException {
    Loadable.assume(store);
    try (Scratch folder = Scratch.temporary();
        RunScratch scratch = RunScratch.namedIn(folder.path(), "")) {
      RowSource source =
          new RowSource.InDatabase(
              Files.createDirectory(folder.path().resolve("db")),
              database(rows),
              "",
              true,
              store,
              Map.of());
      Catalog usual = Cells.CATALOG;
      Catalog catalog =
          new Catalog(
              usual.stores(),
              usual.notBuilt(),
              usual.jars(),
              usual.plugIns(),
              usual.codecs(),
              usual.textCheck(),
              usual.builds(),
              (path, column) -> source);
      Cell cell =
          Cells.lasting(
              0.3,
              Cells.study(
                      "question = 'Which?'\n[[cells]]\noperations = 'mixed'\ndata = 'db'\n" + lines,
                      catalog)
                  .cells(
                      List.of(store),
                      new Sizing(
                          Mode.SMOKETEST,
                          new EntryCount.Fixed(entries),
                          2,
                          new CompiledFiles(scratch, Long.MAX_VALUE)),
                      Overrides.NONE)
                  .get(0));
      use.of(
          GeneratedSource.of(
              cell, Cells.trafficOf(cell), scratch.path().resolve("store"), scratch.path(), 1));
    }
  }

  private static Database database(SortedMap<byte[], byte[]> rows) {
    return new Database() {
      @Override
      public Path lockFile() {
        return Path.of("none");
      }

      @Override
      public void read(String part, Path scratch, Entries entries) throws IOException {
        for (Map.Entry<byte[], byte[]> row : rows.entrySet()) {
          entries.add(row.getKey(), row.getValue());
        }
      }
    };
  }

  private static byte[] bytes(DirectBuffer buffer) {
    byte[] bytes = new byte[buffer.capacity()];
    buffer.getBytes(0, bytes);
    return bytes;
  }
}
