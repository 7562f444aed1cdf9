package dev.kvbench.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.kvbench.result.CellResult;
import dev.kvbench.result.Outcome;
import dev.kvbench.result.Sample;
import dev.kvbench.spec.Metric;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/**
 * What happens to a run from outside costs none of its good rounds, and is not blamed on a store.
 */
@Tag("slow")
class InterruptionsIT {
  private static final String RUN =
      "run --study churn --operation update --store leveldb --rate 1k --seconds 1 --rounds 3 --out out";

  private Shell shell;
  private Shell.Running run;
  private Sample first;

  @BeforeEach
  void runOneRound(@TempDir Path folder) throws Exception {
    shell = new Shell(folder);
    run = shell.start(new ProcessBuilder(shell.jar(RUN + " --timeout 8s")));
    while (!Files.exists(folder.resolve("out/results.json")) || cell().samples().isEmpty()) {
      assertThat(run.process().waitFor(20, TimeUnit.MILLISECONDS))
          .as("the run ended too soon")
          .isFalse();
    }
    first = cell().samples().get(0);
  }

  @Test
  void resumingRetriesTheRoundOfAKilledWorker() throws Exception {
    run.process().children().forEach(ProcessHandle::destroyForcibly);
    assertThat(run.await().code()).isEqualTo(1);
    assertThat(cell().ok()).isFalse();

    shell.run(shell.jar(RUN + " --resume")).assertSuccess();

    assertThat(cell().measured()).hasSize(3).startsWith((Outcome.Measured) first.outcome());
    assertThat(shell.folder().resolve("out/report.md"))
        .content(UTF_8)
        .containsPattern("failed in round \\d, then retried .*SIGKILL");
  }

  @Test
  void aPauseIsNoTimeOutAndItsRoundIsMeasuredAgain() throws Exception {
    // The data set of the next round takes far less to load than its traffic takes to run.
    Thread.sleep(600);
    String pids =
        Stream.concat(Stream.of(run.process().toHandle()), run.process().children())
            .map(process -> String.valueOf(process.pid()))
            .collect(joining(" "));
    shell
        .run(List.of("sh", "-c", "kill -STOP %s; sleep 9; kill -CONT %s".formatted(pids, pids)))
        .assertSuccess();

    run.await().assertSuccess();
    assertThat(cell().measured())
        .hasSize(3)
        .allMatch(round -> round.figure(Metric.MAX).orElseThrow() < 8e9);
  }

  @ParameterizedTest
  @CsvSource({"temp dir, its scratch folder", "out, its output folder"})
  void aFolderThatVanishesIsNamedAndTheRunCanBeResumed(String name, String cause) throws Exception {
    Files.move(shell.folder().resolve(name), shell.folder().resolve("gone"));

    Shell.Exit exit = run.await();

    assertThat(exit.err()).contains(cause, "was removed").hasLineCount(1);
    assertThat(cell().problem()).isEmpty();
    shell.run(shell.jar(RUN + " --resume")).assertSuccess();
    assertThat(cell().samples()).hasSize(3).startsWith(first);
  }

  private CellResult cell() {
    return shell.results("out").cells().get(0);
  }
}
