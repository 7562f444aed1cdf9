package dev.kvbench.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.kvbench.result.CellResult;
import dev.kvbench.result.Results;
import dev.kvbench.rows.PlainRocksDb;
import dev.kvbench.spec.Metric;
import java.nio.file.Path;
import java.util.ArrayList;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.rocksdb.RocksDBException;

/** Runs that start from a user's RocksDB folder, or ask about memory. */
class OwnDatabaseIT {
  @TempDir Path folder;
  private Shell shell;

  @BeforeEach
  void makeTheDatabase() throws RocksDBException {
    shell = new Shell(folder);
    PlainRocksDb.fill(folder.resolve("proddb"), new ArrayList<>()).close();
  }

  @Test
  void trafficRunsOnItAlsoAsTheUserRunsIt() throws Exception {
    Shell.Exit exit =
        shell.run(
            shell.jar(
                "run --data proddb#orders --read 70 --update 10 --write 20 --store rocksdb,lmdb --out out"));

    exit.assertSuccess();
    Results results = shell.results("out");
    assertThat(results.cells())
        .allMatch(CellResult::ok)
        .extracting(CellResult::store)
        .containsExactly("lmdb-agrona", "rocksdb", "rocksdb+yours");
    assertThat(results.cells().get(2).conditions().settings())
        .containsEntry("write_buffer_size", "25165824");
    assertThat(results.cells().get(0).cell().data().valueSizes().smallest()).isZero();
    assertThat(results.run().command()).contains("--data 'proddb#orders' --read 70");
    shell.call("compare out/results.csv out --out compared").assertSuccess();
  }

  @Test
  void aSearchForTheLeastMemoryOnItTriesSmallerCaches() throws Exception {
    Shell.Exit exit =
        shell.run(
            shell.jar(
                "tune --store rocksdb --goal memory --data proddb#orders --read 90 --rate 5k --dry-run"));

    exit.assertSuccess();
    assertThat(exit.out())
        .contains("writeBufferMiB: its default, 4", "--cache-budget: its default, 8M");
  }

  @Test
  @Tag("slow")
  void aDryRunNamesWhatAnOlderVersionCannotTake() throws Exception {
    String plan = "run --data proddb#orders --read 100 --store rocksdb,rocksdb@7.10.2 --dry-run";

    Shell.Exit exit = shell.run(shell.jar(plan));

    exit.assertSuccess();
    assertThat(exit.out())
        .containsPattern("RocksDB 7.10.2: Ignored in proddb/OPTIONS-.*uncache_aggressiveness=0");
    shell
        .run(shell.jar(plan + " --option rocksdb.optionsString=uncache_aggressiveness=1"))
        .assertRefusal("RocksDB 7.10.2: RocksDB does not take 'uncache_aggressiveness=1'");
  }

  @Test
  @Tag("slow")
  @EnabledOnOs(OS.LINUX)
  void writeBuffersThatWouldOutgrowTheLimitInHoursFailItNow() throws Exception {
    Shell.Exit exit =
        shell.run(
            shell.jar(
                "run --mode benchmark --store rocksdb --instances 8 --option rocksdb.sharedMemory=false --entries 10k --value-size 1000"
                    + " --update 100 --durability none --rate 10 --seconds 1 --rounds 1 --slo memory<400M --strict --out out"));

    assertThat(exit.code()).as(exit.toString()).isOne();
    assertThat(exit.out())
        .contains(
            "in 8 instances with memory<400M, RocksDB will not do.",
            " write buffers, ",
            "It ran as databases that share no memory.");
    assertThat(shell.results("out").cells().get(0).mean(Metric.IN_WRITE_BUFFERS))
        .isGreaterThan(400 << 20);
    assertThat(folder.resolve("out/custom.toml"))
        .content(UTF_8)
        .contains("options.instances = 8", "memory<400M");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "run --data proddb | name one, as in --data",
        "run --data proddb#orders --key-column id | has no columns",
        "run --data proddb#orders --dir proddb/tmp | would write inside the database",
        "run --data proddb#orders --entries 1M | lower --entries",
        "run --data proddb#orders --prefix-scan 10 | add --prefix-bytes",
        "run --data proddb#orders --read 100 --keys int | brings its own keys",
        "run --read 100 --prefix-bytes 4 | is for prefix scans of your own data",
        "run --read 100 --slo memory<2G --slo p99<1ms | add --rate",
        "run --read 100 --slo memory<2 | such as 512M or 2G",
        "run --read 100 --slo memory<2G,memory<1G | two limits on memory",
        "run --study recovery --instances 2 | --instances does not suit",
        "run --read 100 --instances 0 | --instances cannot be",
        "tune --store rocksdb --goal memory | needs traffic at a fixed rate"
      })
  void badInputIsOneLine(String words, String cause) throws Exception {
    shell.run(shell.jar(words + " --out out")).assertRefusal(cause);

    assertThat(folder.resolve("out")).doesNotExist();
    assertThat(folder.resolve("proddb/tmp")).doesNotExist();
  }
}
