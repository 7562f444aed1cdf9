package dev.kvbench.cli;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import dev.kvbench.plugins.DyingStores;
import dev.kvbench.probe.Disk;
import dev.kvbench.result.CellResult;
import dev.kvbench.result.Outcome;
import dev.kvbench.result.Results;
import dev.kvbench.spec.Operation;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Whatever becomes of a worker costs its cell, with the cause in plain words, and no other. */
@Tag("slow")
class DyingWorkersIT {
  private static final String CELLS =
      "run --study small-values --keys bytes32 --order random --operation write,readKey,readSeq";

  private Shell shell;

  @BeforeEach
  void enter(@TempDir Path folder) {
    shell = new Shell(folder);
  }

  @Test
  void inASmoketestEachDeathIsNamedAndTheNextCellIsIntact() throws Exception {
    Map<String, String> causes =
        Map.of(
            "halts", "its JVM died with exit code 42",
            "segfaults", "its JVM crashed with SIGSEGV in ",
            "eats-the-heap", "it ran out of heap; raise -Xmx",
            "leaks-files", "it ran out of file handles",
            "overflows-its-stack", "StackOverflowError");
    List<String> command =
        new ArrayList<>(
            shell.jarWithPlugins(
                CELLS + " --out out --store mvstore," + String.join(",", causes.keySet())));
    command.add(1, "-Xmx200m");
    command.addAll(0, List.of("sh", "-c", "ulimit -n 1000 && exec \"$@\"", "sh"));

    Shell.Exit exit = shell.run(command);
    assertThat(exit.code()).as(exit.err()).isEqualTo(1);
    Results results = shell.results("out");
    assertThat(results.cells())
        .filteredOn(CellResult::ok)
        .hasSize((1 + causes.size()) * 3 - causes.size());
    causes.forEach(
        (store, cause) -> {
          Outcome.Unmeasured problem = lookupProblem(results, store);
          assertThat(problem.cause()).startsWith(cause);
          assertThat(problem.logs())
              .endsWith("logs/" + store + ".log")
              .allMatch(log -> Files.exists(shell.folder().resolve("out").resolve(log)));
          assertThat(problem.status()).isEqualTo("failed");
          assertThat(shell.folder().resolve("out/report.md")).content().contains(cause);
        });
    assertThat(results.run().warnings())
        .anyMatch(warning -> warning.text().contains("only 1,000 files"));
    Path logs = shell.folder().resolve("out/logs");

    assertThat(logs.toFile().list())
        .filteredOn(name -> name.startsWith("crash-"))
        .singleElement()
        .matches(lookupProblem(results, "segfaults").explanation()::contains);
    assertThat(shell.folder().toFile().list()).containsExactlyInAnyOrder("out", "temp dir");
    assertThat(shell.temp()).isEmptyDirectory();
  }

  @Test
  void aHangIsATimeoutAndLeavesItsStackInTheLog() throws Exception {
    String run = CELLS.replace(",readSeq", "") + " --store hangs --out out";
    Shell.Running unlimited = shell.start(new ProcessBuilder(shell.jarWithPlugins(run)));
    Path log = shell.folder().resolve("out/logs/hangs.log");
    while (!Files.exists(log) || !Files.readString(log).contains(DyingStores.Hangs.MARK)) {
      assertThat(unlimited.process().waitFor(50, TimeUnit.MILLISECONDS)).isFalse();
    }
    unlimited.process().toHandle().destroy();
    unlimited.await();
    assertThat(log).content().contains("DyingStores$Hangs.die");

    assertThat(shell.run(shell.jarWithPlugins(run + " --resume --timeout 3s")).code()).isOne();

    assertThat(lookupProblem(shell.results("out"), "hangs").explanation())
        .contains("no result within 0:00:03")
        .endsWith("(see logs/hangs.log)");
    assertThat(shell.folder().resolve("out/report.md")).content().contains("no result within");
  }

  @Test
  void inABenchmarkAFailedCellGetsNoMoreRoundsAndTheOthersDo() throws Exception {
    Shell.Exit exit =
        shell.run(
            shell.jarWithPlugins(
                "run --mode benchmark --study churn,ranges --operation update,readRange --store segfaults --entries 100 --seconds 1 --rounds 2 --out out"));
    assertThat(exit.code()).as(exit.err()).isEqualTo(1);
    assertThat(shell.results("out").cells())
        .extracting(
            result -> result.cell().operation() + " " + result.ok() + " " + result.samples().size())
        .containsExactly(
            "update false 1", "readRange true 2", "readRange true 2", "readRange true 2");
    assertThat(exit.out()).contains("/7, ", "Failed: segfaults in update");
  }

  @Test
  void aDiskThatFillsUnderTheResultsTooCostsOneCell() throws Exception {
    Shell.Exit exit =
        shell.runOnOwnDisk(
            "size=40m",
            shell.jarWithPlugins(
                CELLS + " --store mvstore,fills-the-disk --dir disk/scratch --out disk/out"));
    assertThat(exit.code()).as(exit.err()).isEqualTo(1);
    Results results = shell.results("kept/out");
    assertThat(results.cells()).filteredOn(CellResult::ok).hasSize(5);
    assertThat(lookupProblem(results, "fills-the-disk").cause()).startsWith("the disk is full");
    assertThat(shell.folder().resolve("kept/out/index.html")).exists();
    assertThat(shell.folder().resolve("kept/scratch")).isEmptyDirectory();
  }

  @ParameterizedTest
  @ValueSource(strings = {"--data rows.csv", "--trace rows.csv"})
  void nothingThatIsSavedHoldsAUsersKey(String input) throws Exception {
    Files.writeString(
        shell.folder().resolve("rows.csv"),
        "key,operation,valueSize\nSECRETKEY-1,get,10\nSECRETKEY-2,get,10\n");

    Shell.Exit exit =
        shell.run(
            shell.jarWithPlugins("run --store crashes-on-a-key,quotes-a-key --out out " + input));

    assertThat(exit.code()).as(exit.err()).isEqualTo(1);
    assertThat(exit.out())
        .contains(
            "crashed with SIG", "IllegalArgumentException, whose message may quote your data");
    Path logs = shell.folder().resolve("out/logs");
    assertThat(logs.resolve("quotes-a-key.log")).content().contains("DyingStores$QuotesAKey.die");
    assertThat(logs).isDirectoryContaining("glob:**/crash-*.log");
    for (Path file : Disk.filesIn(shell.folder().resolve("out"))) {
      // A register holds the bytes backwards, and a dump of memory forwards.
      assertThat(Files.readString(file, ISO_8859_1))
          .as(file.toString())
          .doesNotContainIgnoringCase("SECRETKE", "454b544552434553", "53 45 43 52 45 54");
      if (file.getFileName().toString().startsWith("crash-")) {
        assertThat(file)
            .content()
            .contains("DyingStores$CrashesOnAKey.die")
            .doesNotContain("Registers");
      }
    }
    assertThat(shell.temp()).isEmptyDirectory();
  }

  private static Outcome.Unmeasured lookupProblem(Results results, String store) {
    return results.cells().stream()
        .filter(
            result ->
                result.cell().store().equals(store)
                    && result.cell().operation() == Operation.READ_KEY)
        .findFirst()
        .flatMap(CellResult::problem)
        .orElseThrow();
  }
}
