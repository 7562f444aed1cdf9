package dev.kvbench.run;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.util.concurrent.Uninterruptibles;
import dev.kvbench.plan.Experiments;
import dev.kvbench.plan.Request;
import dev.kvbench.plan.RunState;
import dev.kvbench.result.Journal;
import dev.kvbench.result.Results;
import dev.kvbench.result.ResultsFile;
import dev.kvbench.result.SampleRuns;
import dev.kvbench.run.estimate.MachineLimits;
import dev.kvbench.spec.Effort;
import dev.kvbench.spec.Mode;
import dev.kvbench.spec.Question;
import dev.kvbench.spec.Shard;
import dev.kvbench.study.EntryCount;
import dev.kvbench.study.Overrides;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ParallelSmoketestTest {
  private static final String READS =
      "stores = ['mapdb', 'sqlite', 'xodus']\noperations = ['readKey', 'readSeq']";
  private static final MachineLimits LARGE = new MachineLimits(1L << 40, 1L << 40, 2);

  @Test
  void twoStoresRunAtOnceEachInOneWorkerAndEverySampleIsSavedOnce(@TempDir Path folder)
      throws Exception {
    RunState state = state(Mode.SMOKETEST, READS);
    FakeWorkers workers = new FakeWorkers();
    CountDownLatch measuring = new CountDownLatch(2);
    workers.times =
        (cell, round) -> {
          measuring.countDown();
          assertThat(Uninterruptibles.awaitUninterruptibly(measuring, Duration.ofMinutes(1)))
              .isTrue();
          return 100;
        };

    workers.drive(state.experiment(), state, folder, new ParallelSmoketest(state, LARGE)::run);

    assertThat(workers.started).isEqualTo(3);
    assertThat(Files.readAllLines(folder.resolve(Journal.NAME))).hasSize(6);
    assertThat(ResultsFile.read(folder)).isEqualTo(state.results()).matches(Results::complete);
  }

  @Test
  void itIsOnlyForSmallBulkPassesOfASmoketestWithRoomToSpare() {
    assertThat(applies(Mode.SMOKETEST, READS, LARGE)).isTrue();
    assertThat(applies(Mode.BENCHMARK, READS, LARGE)).isFalse();
    assertThat(applies(Mode.SMOKETEST, "operations = 'update'", LARGE)).isFalse();
    assertThat(applies(Mode.SMOKETEST, READS, new MachineLimits(1L << 40, 1L << 30, 2))).isFalse();
    assertThat(applies(Mode.SMOKETEST, READS, new MachineLimits(1L << 40, 1L << 40, 1))).isFalse();
  }

  private static boolean applies(Mode mode, String block, MachineLimits limits) {
    return new ParallelSmoketest(state(mode, block), limits).applies();
  }

  private static RunState state(Mode mode, String block) {
    Request request =
        new Request(
            mode,
            1,
            1,
            List.of(Experiments.study("study", block)),
            Overrides.NONE,
            new EntryCount.Few(),
            List.of(),
            false,
            Shard.WHOLE,
            new Question.Rank(),
            new Effort.Rounds(),
            false);
    return new RunState(Experiments.of(request), SampleRuns.run(mode, 1).environment());
  }
}
