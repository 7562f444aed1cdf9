package dev.kvbench.question.level;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kvbench.report.Reports;
import dev.kvbench.result.CellResult;
import dev.kvbench.result.MadeUpTraffic;
import dev.kvbench.result.Outcome;
import dev.kvbench.result.Results;
import dev.kvbench.result.SampleRuns;
import dev.kvbench.spec.Metric;
import dev.kvbench.spec.Mode;
import dev.kvbench.spec.Question;
import dev.kvbench.stats.Verdict;
import dev.kvbench.study.Cells;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The level allows 100 slow calls in a round's 10,000. */
class ServiceVerdictsTest {
  private static final double MIB = 1 << 20;

  @ParameterizedTest
  @CsvSource({
    "10000, 10, 10000, 10, PASSED",
    "10000, 500, 10000, 0, INCONCLUSIVE",
    "10000, 500, 10000, 400, FAILED",
    "7000, 0, 10000, 0, INCONCLUSIVE",
    "7000, 0, 7500, 0, FAILED"
  })
  void aStorePassesAsObservedAndFailsOnlyUndisturbed(
      double throughput, int slow, double ownThroughput, int ownSlow, Verdict verdict) {
    Outcome round =
        MadeUpTraffic.disturbed(
            MadeUpTraffic.round(throughput, slow), MadeUpTraffic.round(ownThroughput, ownSlow));

    assertThat(ServiceVerdicts.of(result("readKey", 10, round, round))).isEqualTo(verdict);
  }

  @Test
  void aMissByTheMachineIsSaidToBeAndNeverExitsWith1() {
    Outcome round =
        MadeUpTraffic.disturbed(MadeUpTraffic.round(10_000, 500), MadeUpTraffic.round(10_000, 0));
    Results run = SampleRuns.run(Mode.BENCHMARK, 2, result("readKey", 10, round, round));

    LevelAnalysis.LevelAnswer answer =
        new LevelAnalysis().answer(new Question.ServiceLevels(), run);

    assertThat(answer.exitCode(true)).isEqualTo(3);
    assertThat(answer.needsRounds()).isFalse();
    assertThat(Reports.answers(run))
        .singleElement()
        .asString()
        .contains("In 2 rounds of 10 s", "held it up for 10.0%", "it had p99 10.0 µs");
  }

  @ParameterizedTest
  @CsvSource({"60, 20, PASSED", "60, 30, INCONCLUSIVE", "60, 500, FAILED", "10, 0, INCONCLUSIVE"})
  void oneRoundDecidesOnlyAfterAMinuteAndByAWideMargin(double seconds, int slow, Verdict verdict) {
    assertThat(ServiceVerdicts.of(result("readKey", seconds, MadeUpTraffic.round(10_000, slow))))
        .isEqualTo(verdict);
  }

  @ParameterizedTest
  @CsvSource({
    "100000, 1, 0, PASSED",
    "0, 1, 0, INCONCLUSIVE",
    "100000, 2, 0, INCONCLUSIVE",
    "100000, 1, 1e6, INCONCLUSIVE"
  })
  void aStoreThatIsFreshOrSlowsDownOrPutsWorkOffDoesNotPass(
      double aged, double slowdown, double settle, Verdict verdict) {
    Outcome round =
        MadeUpTraffic.round(10_000, 0)
            .with(Metric.AGED, aged)
            .with(Metric.SLOWDOWN, slowdown)
            .with(Metric.SETTLE, settle);

    assertThat(ServiceVerdicts.of(result("update", 60, round))).isEqualTo(verdict);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "700 | 900 | 1 | PASSED | will do. In 2 rounds of 60 s, mvstore passed. Its memory levelled off at 900 MiB: 100 MiB heap, 500 MiB caches, 300 MiB the rest. The figures assume 200 MiB of page cache besides.",
        "700 | 900 | 0 | INCONCLUSIVE | may or may not do. In 2 rounds of 60 s, mvstore (memory 900 MiB and rising) neither passed nor failed. Its memory was still rising at 900 MiB",
        "900 | 1100 | 1 | INCONCLUSIVE | may or may not do",
        "1100 | 1536 | 0 | FAILED | will not do. In 2 rounds of 60 s, mvstore (memory 1.50 GiB and rising) failed."
      })
  void memoryPassesOnlyOnceItHasLevelledOff(
      double first, double second, double levelled, Verdict verdict, String words) {
    CellResult result =
        SampleRuns.rounds(
            Cells.lasting(
                60,
                Cells.traffic(
                    "mvstore", "readKey", 100_000, "rate = 10000, slo = 'Memory < 1Gi, p99<2ms'")),
            Stream.of(first, second)
                .map(
                    peak ->
                        MadeUpTraffic.round(10_000, 0)
                            .with(Metric.RSS_ANON, peak * MIB)
                            .with(Metric.LEVELLED, levelled)
                            .with(Metric.IN_HEAP, 100 * MIB)
                            .with(Metric.IN_CACHES, 500 * MIB)
                            .with(Metric.CACHED, 200 * MIB)));

    assertThat(ServiceVerdicts.of(result)).isEqualTo(verdict);
    assertThat(Reports.answers(SampleRuns.run(Mode.BENCHMARK, 2, result)).get(0))
        .contains("with p99<2ms and memory<1G, mvstore " + words);
  }

  private static CellResult result(String operation, double seconds, Outcome... rounds) {
    return SampleRuns.rounds(
        Cells.lasting(
            seconds, Cells.traffic("mvstore", operation, 100_000, "rate = 10000, slo = 'p99<2ms'")),
        Stream.of(rounds));
  }
}
