package dev.kvbench.engine.recovery;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.kvbench.protocol.Job;
import dev.kvbench.result.Outcome;
import dev.kvbench.spec.CrashRecovery;
import dev.kvbench.spec.Iterations;
import dev.kvbench.spec.Metric;
import dev.kvbench.study.Cells;
import java.nio.file.Path;
import java.time.Duration;
import java.util.concurrent.Callable;
import java.util.concurrent.SynchronousQueue;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RecoveryEngineTest {
  private static final Duration PATIENCE = Duration.ofMillis(300);

  @TempDir Path folder;

  @Test
  void aStoreThatSticksInALookupDidNotOpenAndThatIsAResult() throws Exception {
    Outcome.Measured round = reopen("sticks-after-a-kill");
    assertThat(round.figure(Metric.OPENED)).contains(0.0);
    assertThat(round.figure(Metric.LOST)).isEmpty();
    assertThat(round.remark()).isEqualTo("one lookup went on for over 0.3 s");
  }

  @Test
  void slowWorkOutsideALookupIsWaitedFor() throws Exception {
    Callable<String> slow =
        () -> {
          Thread.sleep(100);
          return "done";
        };
    assertThat(new Watchdog(Duration.ofMillis(10)).run(slow, Duration.ofMinutes(1)))
        .isEqualTo("done");
  }

  @Test
  void anOpeningThatNeverEndsIsGivenUp() {
    assertThatThrownBy(
            () ->
                new Watchdog(Duration.ofMillis(10))
                    .run(new SynchronousQueue<String>()::take, Duration.ofMillis(50)))
        .hasMessage("reopening it went on for over 0.05 s");
  }

  private Outcome.Measured reopen(String store) throws Exception {
    Job job =
        new Job(
            Cells.traffic(store, "recover", 100, "batchSize = 10"),
            false,
            1,
            1,
            Iterations.SINGLE_PASS,
            folder.toString(),
            0,
            "",
            false,
            "");
    RecoveryEngine engine =
        new RecoveryEngine(job, (CrashRecovery) job.cell().workload(), Throwable::getMessage);
    engine.load();
    return (Outcome.Measured) engine.reopen(PATIENCE).outcome();
  }
}
