package dev.kvbench.run.estimate;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kvbench.plan.Experiment;
import dev.kvbench.plan.Experiments;
import dev.kvbench.plan.TimeEstimates;
import dev.kvbench.run.process.Setup;
import dev.kvbench.spec.CrashRecovery;
import dev.kvbench.spec.SpeedModel;
import dev.kvbench.study.EntryCount;
import java.nio.file.Path;
import java.time.Duration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class EstimatesTest {
  @ParameterizedTest
  @CsvSource({
    // 20,000 entries. The warm-up plays the same traffic on 10,000.
    "grow, 'insert = 10, read = 90, rate = 4000', 75",
    "mixed, 'delete = 25, read = 75, rate = 1000', 60"
  })
  void trafficThatEndsWithItsWorkIsTimedByItsMixAndRate(
      String operation, String traffic, long seconds) {
    Experiment experiment = experiment(operation, traffic);

    assertThat(
            new TimeEstimates(experiment)
                .estimate(experiment.steps(), SpeedModel.Guess.IDEAL)
                .toSeconds())
        .isEqualTo(seconds);
  }

  @Test
  void theDiskEstimateHoldsTheOldVersionsThatWritesLeave() {
    long data = 20_000 * 104;

    assertThat(mostDisk(experiment("readKey", "rate = 100"))).isEqualTo(4 * data);
    // 8 s of warm-up at the most, and 10 s measured.
    assertThat(mostDisk(experiment("update", "rate = 100")))
        .isEqualTo(4 * data + 1_800 * (65_536 + 104));
  }

  @Test
  void anAgedStoreIsKilledAfterItsAge() {
    Experiment experiment = experiment("recover", "seconds = 3, ageSeconds = 50");

    assertThat(((CrashRecovery) experiment.cells().get(0).workload()).killDelay(1, 1))
        .isBetween(Duration.ofMillis(50_300), Duration.ofSeconds(53));
  }

  private static long mostDisk(Experiment experiment) {
    return new ResourceCheck(
            experiment,
            experiment.cells(),
            new Setup(null, Path.of(""), null, false, null, false, null))
        .mostDisk();
  }

  private static Experiment experiment(String operation, String traffic) {
    return Experiments.of(
        Experiments.request(
            1,
            new EntryCount.Fixed(20_000),
            null,
            Experiments.study(
                "one",
                "stores = 'mvstore'\noperations = '%s'\ntraffic = { %s }"
                    .formatted(operation, traffic))));
  }
}
