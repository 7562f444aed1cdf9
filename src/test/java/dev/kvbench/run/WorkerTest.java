package dev.kvbench.run;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kvbench.model.Iterations;
import dev.kvbench.model.Job;
import dev.kvbench.model.Json;
import dev.kvbench.model.Operation;
import dev.kvbench.model.Outcome;
import dev.kvbench.model.Reply;
import dev.kvbench.probe.Scratch;
import dev.kvbench.result.SampleRuns;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The runner's side of a worker, with shell commands standing in for the JVM. */
class WorkerTest {
  private static final Job JOB =
      new Job(
          SampleRuns.cell("a", Operation.WRITE),
          Job.Step.MEASURE,
          1,
          Iterations.SINGLE_PASS,
          "",
          0,
          "");

  @TempDir Path folder;

  @Test
  void silencePastTheDeadlineIsATimeout() throws Exception {
    assertThat(outcomeOf("cat >/dev/null", Duration.ofMillis(50)))
        .isInstanceOf(Outcome.TimedOut.class);
  }

  @Test
  void deathIsAFailureWithItsExitCodeAndItsOutputIsKept() throws Exception {
    assertThat(outcomeOf("echo out; echo err >&2; exit 9", Duration.ofMinutes(1)))
        .isEqualTo(new Outcome.Failed("its JVM died with exit code 9 (see logs/a.log)"));
    assertThat(Files.readAllLines(folder.resolve("a.log"))).containsExactlyInAnyOrder("out", "err");
  }

  @Test
  void aKillThatWeDidNotSendIsPutDownToMemory() throws Exception {
    assertThat(outcomeOf("kill -9 $$", Duration.ofMinutes(1)))
        .asString()
        .contains("killed with SIGKILL", "outgrows the memory");
  }

  @Test
  void aGarbledReplyFailsItsCellAndNotTheRun() throws Exception {
    assertThat(outcomeOf("echo '" + Reply.PREFIX + "{[gc]'; cat", Duration.ofMinutes(1)))
        .isEqualTo(new Outcome.Failed("its reply was garbled by other output (see logs/a.log)"));
  }

  @Test
  void aFullDiskIsAFailureEvenWhereItLooksLikeAPlatformsLack() throws Exception {
    String reply = Reply.PREFIX + Json.line(Reply.unsupported("does not load"));
    assertThat(
            outcomeOf(
                "echo No space left on device; echo '" + reply + "'; cat", Duration.ofMinutes(1)))
        .isInstanceOf(Outcome.Failed.class)
        .asString()
        .contains("the disk is full");
  }

  private Outcome outcomeOf(String script, Duration timeout) throws Exception {
    try (Worker worker =
        new Worker(
            List.of("sh", "-c", script), Scratch.in(folder, "worker"), folder.resolve("a.log"))) {
      return worker.run(JOB, timeout).outcome();
    }
  }
}
