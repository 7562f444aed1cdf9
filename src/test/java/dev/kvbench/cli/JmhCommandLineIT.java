package dev.kvbench.cli;

import static java.util.stream.Collectors.groupingBy;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.entry;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.collect.ImmutableList;
import dev.kvbench.jmh.Benchmarks;
import dev.kvbench.store.Providers;
import dev.kvbench.study.Cells;
import dev.kvbench.text.Json;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** JMH's own command line, through the jar. */
@Tag("slow")
class JmhCommandLineIT {
  private static final String QUICK = " -wi 0 -i 1 -p num=500 -rf csv";

  private Shell shell;

  @BeforeEach
  void enter(@TempDir Path folder) {
    shell = new Shell(folder);
  }

  @Test
  void listsTheBenchmarksAndTheirParameters() throws Exception {
    assertThat(
            shell
                .run(shell.jar("-l"))
                .out()
                .lines()
                .filter(line -> line.startsWith("dev.kvbench.jmh.")))
        .hasSize(
            Benchmarks.storesByClass().values().stream()
                .mapToInt(id -> Cells.bulkPassesOf(Providers.find(id).facts()))
                .sum());
    assertThat(shell.run(shell.jar("-lp org.lmdbjava.bench.RocksDb.write")).out())
        .contains(
            "RocksDb.write",
            "\"keys\" = {bytes32}",
            "\"valRandom\" = {true}",
            "\"batchSize\" = {auto}");
  }

  @Test
  void everyStoreRunsInAForkWithNoFlagsTypedEvenWhenTheUserSetsTheirOwn() throws Exception {
    Shell.Exit exit =
        shell.run(
            shell.jar(
                "readKey -bm ss -f 1 -prof gc -jvmArgs -Xmx1g -jvmArgsAppend -Dmine=1" + QUICK));
    exit.assertSuccess();
    assertThat(exit.out()).contains("-Xmx1g -Dmine=1");
    assertThat(shell.csv("jmh-result.csv"))
        .filteredOn(row -> row.get("Benchmark").endsWith("readKey"))
        .hasSize(Benchmarks.storesByClass().size());
    assertThat(shell.csv("jmh-result.csv"))
        .filteredOn(row -> row.get("Benchmark").endsWith(":gc.alloc.rate.norm"))
        .hasSize(Benchmarks.storesByClass().size());
    assertThat(shell.temp().toFile().list()).containsExactly("jmh.lock");
  }

  @Test
  void takesACommandLineWrittenForLmdbJavaBenchmarks() throws Exception {
    shell
        .run(
            shell.jar(
                "-f 0 -r 10ms -to 10m -tu ms -p sync=true,false -p forceSafe=true -p metaSync=true -p writeMap=false"
                    + " -p intKey=true,false -p sequential=false -p valSize=2026 -p valRandom=false -p batchSize=100"
                    + " -e readCrc -e readRev -e readSeq -e readXxh64 -rff out.csv LmdbJavaByteBuffer LevelDb"
                    + QUICK))
        .assertSuccess();
    assertThat(
            shell.csv("out.csv").stream()
                .filter(row -> !row.get("Benchmark").contains(":p"))
                .collect(
                    groupingBy(
                        row -> row.get("Benchmark").replace("dev.kvbench.jmh.", ""),
                        Collectors.counting())))
        .containsOnly(
            entry("LmdbJavaByteBuffer.write", 4L),
            entry("LmdbJavaByteBuffer.readKey", 2L),
            entry("LevelDb.write", 2L),
            entry("LevelDb.readKey", 2L));
  }

  @Test
  void aFailedBenchmarkExitsNonZeroAfterTheOthersHaveRun() throws Exception {
    Shell.Exit exit =
        shell.run(shell.jarWithPlugins("write -bm ss -p store=drops-an-entry,mvstore" + QUICK));
    assertThat(exit.code()).isEqualTo(1);
    assertThat(exit.err())
        .contains("failed: dev.kvbench.jmh.AnyStore.write", "store=drops-an-entry")
        .doesNotContain("store=mvstore");
    assertThat(shell.csv("jmh-result.csv"))
        .extracting(row -> row.get("Param: store"))
        .containsOnly("mvstore");
    assertThat(shell.temp().toFile().list()).containsExactly("jmh.lock");
    Shell.Exit unforked =
        shell.run(
            shell.jarWithPlugins("write -bm ss -f 0 -foe true -p store=drops-an-entry" + QUICK));
    assertThat(unforked.code()).isEqualTo(1);
    assertThat(unforked.out()).contains("verification failed");
    assertThat(shell.temp().toFile().list()).containsExactly("jmh.lock");
  }

  @Test
  void aRunsJmhJsonHasTheFieldsAndNamesOfJmhsOwn() throws Exception {
    shell.run(shell.jar("MvStore.readKey -bm ss -wi 0 -i 1 -p num=1k -rf json")).assertSuccess();
    shell
        .run(
            shell.jar(
                "run --study small-values --store mvstore --operation readKey --keys bytes32 --order sequential --out out"))
        .assertSuccess();
    JsonNode theirs =
        Json.MAPPER.readTree(shell.folder().resolve("jmh-result.json").toFile()).get(0);
    JsonNode ours = Json.MAPPER.readTree(shell.folder().resolve("out/jmh.json").toFile()).get(0);
    for (String object : List.of("", "/primaryMetric", "/primaryMetric/scorePercentiles")) {
      assertThat(ImmutableList.copyOf(ours.at(object).fieldNames()))
          .isEqualTo(ImmutableList.copyOf(theirs.at(object).fieldNames()));
    }
    for (String field :
        List.of(
            "/benchmark",
            "/mode",
            "/measurementTime",
            "/params/num",
            "/params/keys",
            "/primaryMetric/scoreUnit",
            "/primaryMetric/scoreConfidence")) {
      assertThat(ours.at(field)).as(field).isEqualTo(theirs.at(field));
    }
  }
}
