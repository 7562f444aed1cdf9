package dev.kvbench.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.kvbench.model.Versions;
import dev.kvbench.plugins.TroubledStores;
import dev.kvbench.spec.Metric;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.jar.JarEntry;
import java.util.jar.JarOutputStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TrafficFlagsIT {
  private Shell shell;

  @BeforeEach
  void openShell(@TempDir Path folder) {
    shell = new Shell(folder);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "echo no bus here; exit 1 | (no bus here); give --cgroup",
        "while [ $1 != -- ]; do shift; done; shift; exec \"$@\" | the kernel shows no such limit"
      })
  void aMemoryLimitThatWouldNotHoldIsRefused(String systemd, String cause) throws Exception {
    shell
        .runWithSystemd(systemd, shell.jar("run --memory-limit 200M --out out"))
        .assertRefusal(cause);
    assertThat(shell.folder().resolve("out")).doesNotExist();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      value = {
        "--memory-limit lots | --memory-limit cannot be 'lots'",
        "--memory-limit 2 | give a size from 128M",
        "--memory-limit 1G --cgroup . | is not a cgroup",
        "--cgroup . | --cgroup has nothing to cap",
        "--study live --rate 0 | --rate cannot be '0'",
        "--rate 20k | applies to traffic",
        "--study live --value-size 4 | raise --value-size",
        "--study live --keys int --entries 2B | int keys are too short"
      })
  void badInputGetsOneLine(String flags, String cause) throws Exception {
    shell.call("run " + flags).assertRefusal(cause);
  }

  @Test
  void aRateAndADurationSetTheNumberOfOperations() throws Exception {
    shell
        .run(shell.jar("run --study ycsb --store chronicle --rate 500 --seconds 1 --out out"))
        .assertSuccess();
    // TrafficEngineTest shows on a fake clock that a store which keeps up gets exactly that many.
    assertThat(shell.results("out").cells())
        .filteredOn(result -> result.cell().labelsText().equals("rate=500 workload=A"))
        .singleElement()
        .satisfies(
            result -> {
              assertThat(
                      result.cell().workload().procedure().rate()
                          * result.cell().workload().timeLimit())
                  .isEqualTo(500);
              assertThat(result.rounds(Metric.SAMPLES).estimate().value()).isBetween(1.0, 500.0);
            });
  }

  @Test
  void aNameThatMatchesNoCellIsWarnedOf() throws Exception {
    Shell.Exit exit =
        shell.call(
            "run --study large-values,ranges --store rocksdb,mapdb --operation write,update --dry-run");

    assertThat(exit.out())
        .contains(
            "Warning: The other flags leave nothing to measure for --store mapdb, --operation update, --study ranges.");
  }

  @Test
  void aLibraryThatStandsBeforeTheJarIsReportedAtItsOwnVersion() throws Exception {
    Path other = shell.folder().resolve("other.jar");
    try (JarOutputStream jar = new JarOutputStream(Files.newOutputStream(other))) {
      jar.putNextEntry(new JarEntry("org/mapdb/DB.class"));
      jar.putNextEntry(new JarEntry("META-INF/maven/org.mapdb/mapdb/pom.properties"));
      jar.write("version=3.0.9".getBytes(UTF_8));
      jar.putNextEntry(new JarEntry("org/rocksdb/RocksDB.class"));
    }

    Shell.Exit exit =
        shell.run(
            List.of(
                Shell.JAVA,
                "-cp",
                other + File.pathSeparator + Shell.JAR,
                Main.class.getName(),
                "stores"));

    assertThat(exit.out())
        .contains(
            "mapdb:3.0.9", "rocksdbjni:unknown, SHA-256 ", "sqlite-jdbc:" + Versions.of("sqlite"));
  }

  @Test
  void thirtyBillionEntriesArePlannedWithTheirDisk() throws Exception {
    Shell.Exit exit = shell.call("run --mode benchmark --study growth --entries 30B --dry-run");
    exit.assertSuccess();
    assertThat(exit.out())
        .contains(
            "30,000,000,000 entries",
            "Disk: about 5.2 TiB",
            "Time: about",
            "a run would be refused");
  }

  @Test
  void aBulkWriteShowsABackgroundThreadInItsCpu() throws Exception {
    shell
        .run(
            shell.jarWithPlugins(
                "run --study medium-values --keys int --order random --value-size 10 --operation write --store burns-a-thread --out out"))
        .assertSuccess();
    assertThat(shell.csv("out/results.csv"))
        .filteredOn(row -> row.get("metric").equals("cpu"))
        .singleElement()
        .matches(row -> Double.parseDouble(row.get("value")) * 1_000 > TroubledStores.BURN_NANOS);
  }
}
