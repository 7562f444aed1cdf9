package dev.kvbench.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.kvbench.result.CellResult;
import dev.kvbench.result.Results;
import dev.kvbench.spec.Cell;
import dev.kvbench.spec.Metric;
import dev.kvbench.spec.Mode;
import dev.kvbench.spec.Operation;
import dev.kvbench.stores.Loadable;
import dev.kvbench.study.Cells;
import dev.kvbench.study.EntryCount;
import dev.kvbench.study.Overrides;
import dev.kvbench.study.Sizing;
import dev.kvbench.study.Studies;
import dev.kvbench.study.Study;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;
import org.jsoup.Jsoup;
import org.jsoup.nodes.Document;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The flags with which users describe their own service. */
class ServiceFlagsIT {

  private Shell shell;

  @BeforeEach
  void openShell(@TempDir Path folder) {
    shell = new Shell(folder);
  }

  @Test
  void listsMakeAxesAndTheSavedStudyGivesTheSameCells() throws Exception {
    shell
        .run(
            shell.jar(
                "run --store rocksdb,mvstore,sqlite --keys t\"<i>{0..9},{seq} --update 20 --delete 5 --multi-get 10 --prefix-scan 15"
                    + " --threads 1,2 --batch-size 4 --distribution zipfian --cache-budget 64M --value-type json --option rocksdb.bloomBits=0 --out out"))
        .assertSuccess();
    Results results = shell.results("out");
    List<Cell> cells = results.cells().stream().map(CellResult::cell).toList();
    assertThat(results.cells()).hasSize(6).allMatch(CellResult::ok);
    assertThat(cells)
        .filteredOn(cell -> cell.store().equals("rocksdb"))
        .extracting(Cell::labelsText)
        .containsOnly(
            "batchSize=4 bloomBits=0 cacheBudget=64M delete=5 distribution=zipfian multiGet=10 prefixScan=15 read=50 update=20 valueType=json");
    assertThat(results.run().command())
        .contains("--keys 't\"<i>{0..9},{seq}'", "--threads 1,2", "--option 'rocksdb.bloomBits=0'");
    Study saved =
        Studies.named(List.of(shell.folder().resolve("out/custom.toml").toString()), Cells.CATALOG)
            .get(0);
    assertThat(
            saved.cells(
                List.of("rocksdb", "mvstore", "sqlite"),
                new Sizing(Mode.SMOKETEST, new EntryCount.Few(), 2, Cells.NO_FILES),
                Overrides.NONE))
        .containsExactlyInAnyOrderElementsOf(cells);
    Document report = Jsoup.parse(shell.folder().resolve("out/index.html"));
    assertThat(report.select("#study-custom").text())
        .contains(
            "t\"<i>{0..9},{seq} keys",
            "In SQLite, writers wait for each other",
            "For MVStore and SQLite, kvbench looked up the keys of a batch one by one.",
            "Block cache hits");
  }

  @Test
  void aStoreWithAnOptionIsStillComparedWithTheOthersInBulk() throws Exception {
    shell
        .run(
            shell.jar(
                "run --study small-values --operation write,readKey --order random --keys u:{0..99}:{uuid} --store rocksdb,mvstore --option rocksdb.compression=true --out out"))
        .assertSuccess();
    assertThat(shell.csv("out/ratios.csv"))
        .isNotEmpty()
        .allMatch(row -> !row.get("store").equals(row.get("against")));
    assertThat(
            Jsoup.parse(shell.folder().resolve("out/index.html"))
                .select("#study-small-values .chart"))
        .hasSize(3);
    assertThat(shell.folder().resolve("out/report.md"))
        .content()
        .contains("RocksDB, compression on");
  }

  @Test
  void ownDataIsStoredWithEachCodecAndNoneOfItIsKept() throws Exception {
    Loadable.assume("leveldb");
    try (GZIPOutputStream file =
        new GZIPOutputStream(Files.newOutputStream(shell.folder().resolve("orders.jsonl.gz")))) {
      for (int row = 0; row < 2_000; row++) {
        file.write(
            "{\"id\":\"secret%s\",\"note\":\"%s\"}\n"
                .formatted(row, "secret ".repeat(50 + row % 9))
                .getBytes(UTF_8));
      }
    }
    shell
        .run(
            shell.jar(
                "run --data orders.jsonl.gz --key-column id --store rocksdb,leveldb,chronicle --out out"))
        .assertSuccess();
    List<CellResult> cells = shell.results("out").cells();
    Map<String, Double> sizes =
        cells.stream()
            .filter(result -> result.cell().operation() == Operation.WRITE)
            .collect(
                Collectors.toMap(
                    result -> result.cell().store(), result -> result.mean(Metric.DISK)));
    assertThat(cells)
        .hasSize(14)
        .allMatch(
            result ->
                result.ok() && result.cell().labelsText().contains("a sample of its 2,000 rows"));
    assertThat(Stream.of("rocksdb-lz4", "rocksdb-snappy", "rocksdb-zstd", "leveldb-compressed"))
        .allMatch(id -> sizes.get(id) < sizes.get("rocksdb") / 2);
    try (Stream<Path> files = Files.walk(shell.folder().resolve("out"))) {
      assertThat(files.filter(Files::isRegularFile))
          .allSatisfy(file -> assertThat(file).content(UTF_8).doesNotContain("secret"));
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      value = {
        "--read 70 --update 25 | --read 70 and --update 25 do not add up to 100",
        "--update 70 --delete 40 | do not add up to 100",
        "--read 50 --clients read=100 | --clients has its own shares",
        "--clients read=100 --threads 4 | --threads does not change clients",
        "--threads 4 | --threads applies to traffic",
        "--read 90 --threads 0 | --threads cannot be '0'",
        "--read 90 --batch-size 1,000 | write a thousand as 1000",
        "--read 100 --batch-size 10 | needs writes or batches",
        "--read 90 --hot-keys 5 | needs hot keys",
        "--read 90 --length 5 | needs scans or ranges",
        "--read 90 --value-type json --value-size 20 | needs 32 bytes",
        "--prefix-scan 10 | needs keys with a prefix",
        "--write 99 --delete-range 1 --keys a{0..9}:{seq} --threads 3 | a multiple of the 3 threads",
        "--delete-range 1 --keys a{0..9}:{seq} | needs 4,000 entries",
        "--key-column id | add --data",
        "--data rows.csv --read 90 | no such file or folder",
        "--data rows.csv | cannot read rows.csv",
        "--option rocksdb.codec=zst | did you mean 'zstd'",
        "--option bloomBits=0 | write ID.NAME=VALUE",
        "--option rocksdb.bloomBit=0 | did you mean 'bloomBits'",
        "--option rocksdb.bloomBits=0 --store mvstore | names a store that is not measured",
        "--option rocksdb.optionsFile=nowhere | cannot read nowhere"
      })
  void badInputGetsOneLine(String flags, String cause) throws Exception {
    shell.call("run --dry-run " + flags).assertRefusal(cause);
  }
}
