package dev.kvbench.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.github.luben.zstd.ZstdOutputStream;
import dev.kvbench.model.Durability;
import dev.kvbench.result.CellResult;
import dev.kvbench.result.Results;
import dev.kvbench.spec.Metric;
import dev.kvbench.spec.Part;
import dev.kvbench.spec.Slice;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.SplittableRandom;
import org.jsoup.Jsoup;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@Tag("slow")
class OwnWorkloadIT {
  @TempDir Path folder;
  private Shell shell;

  @BeforeEach
  void start() {
    shell = new Shell(folder);
  }

  @Test
  void flagsAloneRunThatTrafficAndRankByP99() throws Exception {
    Shell.Exit exit =
        shell.run(
            shell.jar(
                "run --mode benchmark --keys bytes32 --value-size 100 --read 98 --write 2 --miss 50 --durability commit --rate 20k"
                    + " --store lmdb-agrona,leveldb,chronicle --entries 1k --rounds 1 --seconds 1 --out run"));
    exit.assertSuccess();
    Results results = shell.results("run");
    assertThat(results.cells())
        .extracting(result -> result.cell().labelsText())
        .containsOnly("durability=commit insert=2 miss=50 rate=20000 read=98");
    List<CellResult> ranked =
        results.cells().stream()
            .filter(CellResult::ok)
            .sorted(
                Comparator.comparingDouble(result -> result.meanOrZero(Slice.WHOLE, Metric.P99)))
            .toList();
    assertThat(ranked)
        .hasSize(2)
        .allSatisfy(
            result -> {
              assertThat(result.conditions().durability()).isEqualTo(Durability.COMMIT);
              assertThat(calls(result, Part.MISS) / calls(result, null)).isBetween(0.42, 0.56);
              assertThat(calls(result, Part.WRITE) / calls(result, null)).isBetween(0.005, 0.04);
            });
    assertThat(
            exit.out()
                .lines()
                .dropWhile(line -> !line.startsWith("Store  "))
                .skip(1)
                .takeWhile(line -> !line.isEmpty())
                .map(line -> line.replaceFirst("\\*?  .*", "")))
        .containsExactly(
            results.store(ranked.get(0).cell().store()).label(),
            results.store(ranked.get(1).cell().store()).label(),
            "Chronicle Map");
    assertThat(exit.out())
        .contains(
            "on 1,000 entries: In one round, the order was "
                + results.store(ranked.get(0).cell().store()).label());
  }

  @Test
  void aStudyFileSetsVariantsSizesCachesAndJvmFlags() throws Exception {
    Files.writeString(
        folder.resolve("my, own.toml"),
        """
        \uFEFFquestion = "G1 <or> Serial?"
        [[variants]]
        id = "serial"
        label = "<i>Serial</i>"
        store = "rocksdb"
        options = { jvmFlags = "-XX:+UseSerialGC -Xlog:gc", cacheBudget = "3M", optionsString = "write_buffer_size=1m; max_open_files=50" }
        [[cells]]
        stores = ["rocksdb", "serial"]
        operations = ["write", "readKey"]
        keys = "bytes20"
        order = "random"
        valueSize = "10:9,100-3000:1"
        entries = 500
        """);
    List<String> command = new ArrayList<>(shell.jar("run --out run --study", "my, own.toml"));
    command.add(1, "-XX:+UseG1GC");
    shell.run(command).assertSuccess();
    assertThat(shell.csv("run/results.csv"))
        .filteredOn(row -> row.get("metric").equals("time"))
        .extracting(
            row ->
                String.join(
                    " ",
                    row.get("store"),
                    row.get("entries"),
                    row.get("valueSize"),
                    row.get("options")))
        .containsOnly(
            "rocksdb 500 164 valueSizes=10:9,100-3000:1",
            "serial 500 164 valueSizes=10:9,100-3000:1");
    assertThat(shell.results("run").cells())
        .extracting(result -> result.conditions().cacheBytes() >> 20)
        .containsExactly(32L, 32L, 3L, 3L);
    assertThat(folder.resolve("run/logs/serial.log")).content(UTF_8).contains("Using Serial");
    assertThat(
            Jsoup.parse(folder.resolve("run/index.html").toFile())
                .select("#stores tbody a")
                .eachText())
        .containsExactly("RocksDB", "<i>Serial</i>");
    assertThat(shell.results("run").run().command()).contains("--study 'my, own.toml'");

    Files.writeString(
        folder.resolve("bad.toml"),
        Files.readString(folder.resolve("my, own.toml")).replace("SerialGC", "SerailGC"));
    shell.run(shell.jar("run --study bad.toml --out bad")).assertRefusal("UseSerailGC");
    assertThat(folder.resolve("bad")).doesNotExist();
  }

  @Test
  void aPrintedStudyAndAYcsbFileRun() throws Exception {
    Files.writeString(folder.resolve("mine.toml"), shell.run(shell.jar("studies ranges")).out());
    Files.writeString(
        folder.resolve("workloadx"),
        "recordcount=300\r\noperationcount=9\r\nreadproportion=0.5\r\nupdateproportion=0.5\r\n");
    Shell.Exit exit =
        shell.run(shell.jar("run --study mine.toml,workloadx --store mvstore --out run"));
    exit.assertSuccess();
    assertThat(exit.out()).contains("Warning: Study workloadx does not honour operationcount");
    assertThat(shell.results("run").cells())
        .allMatch(CellResult::ok)
        .extracting(result -> result.cell().study() + " " + result.cell().data().entries())
        .containsExactly("mine 1000", "mine 1000", "mine 1000", "workloadx 300");
    assertThat(shell.run(shell.jar("stores rocksdb")).out())
        .contains("bloomBits", "optionsString", "jvmFlags");
  }

  @Test
  void aWrongAnswerInAReplayFailsItsCell() throws Exception {
    writeTrace(folder, 3_000, 300);

    assertThat(
            shell
                .run(
                    shell.jarWithPlugins(
                        "run --trace t.csv.zst --store loses-an-update --out lossy"))
                .code())
        .isOne();
    assertThat(shell.results("lossy").cells().get(0).problem().orElseThrow().cause())
        .contains("verification failed: the key of operation 3 has other bytes")
        .doesNotContain("user:");
  }

  /** Its keys alone would not fit the heap. */
  @Test
  void aLongTraceNeedsLittleHeap() throws Exception {
    writeTrace(folder, 1_000_000, 10_000_000);
    List<String> command =
        new ArrayList<>(shell.jar("run --trace t.csv.zst --store leveldb --out run"));
    command.add(1, "-Xmx48m");
    shell.run(command).assertSuccess();
    assertThat(calls(shell.results("run").cells().get(0), null)).isEqualTo(1_000_000);
  }

  @ParameterizedTest
  @CsvSource({
    "--read 90 --write 20, do not add up to 100",
    "--miss 5, --miss is a share of the reads",
    "--trace absent.csv, cannot read the trace absent.csv (no such file",
    "--trace t.csv.zst --entries 5, a trace brings its own data",
    "--study absent.toml, cannot read absent.toml (no such file",
    "--shard 0/3, --shard cannot be '0/3'",
    "--plugin t.csv.zst, cannot read --plugin",
    "--plugin ., adds no store"
  })
  void badInputIsOneLineAndLeavesNothing(String flags, String cause) throws Exception {
    writeTrace(folder, 50, 5);
    shell.call("run " + flags).assertRefusal(cause);
    assertThat(folder.resolve("results")).doesNotExist();
    assertThat(shell.temp()).isEmptyDirectory();
  }

  static void writeTrace(Path folder, int lines, int keys) throws IOException {
    SplittableRandom random = new SplittableRandom(1);
    List<String> operations =
        List.of("get", "get", "get", "gets", "set", "set", "append", "delete");
    try (PrintStream csv =
        new PrintStream(
            new BufferedOutputStream(
                new ZstdOutputStream(Files.newOutputStream(folder.resolve("t.csv.zst")))),
            false,
            UTF_8)) {
      for (int line = 0; line < lines; line++) {
        int key = random.nextInt(keys);
        csv.print(
            line
                + ",user:"
                + key
                + ","
                + (20 + key % 9)
                + ","
                + random.nextInt(60)
                + ",1,"
                + operations.get(random.nextInt(operations.size()))
                + ",0\n");
      }
    }
  }

  static double calls(CellResult result, Part part) {
    return result.rounds(new Slice(part, null), Metric.SAMPLES).estimate().value();
  }
}
