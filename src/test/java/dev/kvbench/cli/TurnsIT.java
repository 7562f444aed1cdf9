package dev.kvbench.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Real workers that take turns. */
@Tag("slow")
class TurnsIT {
  private static final String RUN =
      "run --mode benchmark --study small-values --keys int --order random --entries 10k --out out";

  private Shell shell;

  @BeforeEach
  void enter(@TempDir Path folder) {
    shell = new Shell(folder);
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void aKilledRunLeavesNoParkedWorkerAndResumes(boolean wholeGroup) throws Exception {
    String command = RUN + " --operation readSeq --store lmdb-agrona,sqlite --rounds 2";
    // With job control, the runner leads a process group in the session of this test.
    List<String> asAJob = new ArrayList<>(List.of("bash", "-c", "set -m; \"$@\" & wait", "bash"));
    asAJob.addAll(shell.jar(command));
    Shell.Running run = shell.start(new ProcessBuilder(asAJob));
    while (run.process().descendants().filter(TurnsIT::isParker).count() < 2) {
      assertThat(run.process().waitFor(20, TimeUnit.MILLISECONDS))
          .as("it ended too soon")
          .isFalse();
    }
    List<ProcessHandle> children = run.process().descendants().toList();
    long runner = run.process().children().findFirst().orElseThrow().pid();

    shell
        .run(List.of("bash", "-c", "kill -KILL -- " + (wholeGroup ? -runner : runner)))
        .assertSuccess();
    for (ProcessHandle child : children) {
      // A process that has ended has no command, even before its new parent collects it.
      for (int wait = 0; child.info().command().isPresent(); wait++) {
        assertThat(wait).as("a worker outlived its runner").isLessThan(600);
        Thread.sleep(100);
      }
    }

    Shell.Exit exit = shell.run(shell.jar(command + " --resume"));

    exit.assertSuccess();

    assertThat(shell.results("out").complete()).isTrue();

    assertThat(shell.csv("out/ratios.csv"))
        .singleElement()
        .satisfies(
            row ->
                assertThat(row)
                    .containsEntry("store", "sqlite")
                    .containsEntry("against", "lmdb-agrona")
                    .hasEntrySatisfying(
                        "ratio", ratio -> assertThat(Double.parseDouble(ratio)).isGreaterThan(1)));
  }

  @Test
  void aStoreThatGivesWrongBytesFailsAloneAndItsRivalsAreMeasured() throws Exception {
    Shell.Exit exit =
        shell.run(
            shell.jarWithPlugins(
                RUN
                    + " --operation readKey --rounds 1 --store lmdb-agrona,lmdb-jni,wrong-byte-by-key"));

    assertThat(exit.code()).isEqualTo(1);
    assertThat(shell.results("out").cells())
        .hasSize(3)
        .filteredOn(result -> !result.ok())
        .extracting(result -> result.cell().store() + " " + result.cell().operation())
        .containsExactly("wrong-byte-by-key readKey");
  }

  private static boolean isParker(ProcessHandle process) {
    return process.info().commandLine().orElse("").contains("kill -s");
  }
}
