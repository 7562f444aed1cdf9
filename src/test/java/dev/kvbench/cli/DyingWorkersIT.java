package dev.kvbench.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kvbench.model.Operation;
import dev.kvbench.model.Outcome;
import dev.kvbench.result.CellResult;
import dev.kvbench.result.Results;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Whatever becomes of a worker costs its cell, with the cause in plain words, and no other. */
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
            "hangs", "no result within 0:00:20",
            "eats-the-heap", "it ran out of heap; raise -Xmx",
            "leaks-files", "it ran out of file handles",
            "overflows-its-stack", "StackOverflowError");
    List<String> command =
        new ArrayList<>(
            shell.jarWithPlugins(
                CELLS
                    + " --timeout 20s --out out --store mvstore,"
                    + String.join(",", causes.keySet())));
    command.add(1, "-Xmx200m");
    command.addAll(0, List.of("sh", "-c", "ulimit -n 1000 && exec \"$@\"", "sh"));

    Shell.Exit exit = shell.run(command);
    assertThat(exit.code()).as(exit.err()).isEqualTo(1);
    Results results = shell.results("out");
    assertThat(results.cells()).filteredOn(CellResult::ok).hasSize(7 * 3 - causes.size());
    causes.forEach(
        (store, cause) -> {
          Outcome.Unmeasured problem = lookupProblem(results, store);
          assertThat(problem.cause()).startsWith(cause).endsWith("(see logs/" + store + ".log)");
          assertThat(problem.status()).isEqualTo(store.equals("hangs") ? "timeout" : "failed");
          assertThat(shell.folder().resolve("out/report.md")).content().contains(cause);
        });
    assertThat(results.run().warnings()).anyMatch(warning -> warning.contains("only 1,000 files"));
    Path logs = shell.folder().resolve("out/logs");
    assertThat(logs.resolve("hangs.log")).content().contains("DyingStores$Hangs.die");
    assertThat(logs.toFile().list())
        .filteredOn(name -> name.startsWith("crash-"))
        .singleElement()
        .matches(lookupProblem(results, "segfaults").cause()::contains);
    assertThat(shell.folder().toFile().list()).containsExactlyInAnyOrder("out", "temp dir");
    assertThat(shell.temp()).isEmptyDirectory();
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
    assertThat(exit.out()).contains("[7/7, ");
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
