package dev.kvbench.recovery;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kvbench.model.Iterations;
import dev.kvbench.model.Job;
import dev.kvbench.model.Metric;
import dev.kvbench.model.Outcome;
import dev.kvbench.study.Cells;
import dev.kvbench.traffic.Driver;
import java.nio.file.Path;
import java.time.Duration;
import java.util.concurrent.Callable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RecoveryTest {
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
    assertThat(new Watchdog(Duration.ofMillis(10)).run(slow)).isEqualTo("done");
  }

  private Outcome.Measured reopen(String store) throws Exception {
    Job job =
        new Job(
            Cells.traffic(store, "recover", 100, "batchSize = 10"),
            Job.Step.PREPARE,
            1,
            Iterations.SINGLE_PASS,
            folder.toString(),
            0,
            "");
    Driver.run(job);
    return (Outcome.Measured) new Recovery(job).reopen(PATIENCE, Throwable::getMessage).outcome();
  }
}
