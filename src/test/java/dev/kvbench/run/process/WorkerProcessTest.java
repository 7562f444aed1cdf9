package dev.kvbench.run.process;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.kvbench.probe.Scratch;
import dev.kvbench.protocol.Job;
import dev.kvbench.protocol.Reply;
import dev.kvbench.result.Outcome;
import dev.kvbench.result.SampleRuns;
import dev.kvbench.spec.Iterations;
import dev.kvbench.spec.Operation;
import dev.kvbench.text.Json;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The runner's side of a worker, with shell commands standing in for the JVM. */
class WorkerProcessTest {
  private static final Job JOB =
      new Job(
          SampleRuns.cell("a", Operation.WRITE),
          false,
          1,
          1,
          Iterations.SINGLE_PASS,
          "",
          0,
          "",
          false,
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
        .isEqualTo(new Outcome.Failed("its JVM died with exit code 9", List.of("logs/a.log")));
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
        .isEqualTo(
            new Outcome.Failed("its reply was garbled by other output", List.of("logs/a.log")));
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
    try (WorkerProcess worker =
        new WorkerProcess(
            List.of("sh", "-c", script),
            Scratch.in(folder, "worker"),
            WorkerLog.whole(folder.resolve("a.log")))) {
      return catchThrowableOfType(WorkerHandle.Failure.class, () -> worker.open(JOB, timeout))
          .reply()
          .outcome();
    }
  }
}
