package dev.kvbench.diagnosis;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kvbench.report.Reports;
import dev.kvbench.result.CellResult;
import dev.kvbench.result.MadeUpTraffic;
import dev.kvbench.result.Results;
import dev.kvbench.result.SampleRuns;
import dev.kvbench.result.StudyFacts;
import dev.kvbench.spec.Metric;
import dev.kvbench.spec.Mode;
import dev.kvbench.spec.Plot;
import dev.kvbench.spec.Slice;
import dev.kvbench.study.Cells;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A round has 10,000 calls, so its p99 has 100 above it. */
class CliffTest {

  @ParameterizedTest
  @CsvSource({"20, false", "90, true", "110, true", "400, false"})
  void aPercentileIsOnACliffWhereAboutAsManyCallsAreSlowAsItLeavesOut(int slow, boolean found) {
    assertThat(Cliff.of(result("mvstore", slow), Slice.WHOLE, Metric.P99).isPresent())
        .isEqualTo(found);
  }

  @Test
  void aPercentileThatOneRoundAloneHasAmongTheSlowCallsIsOnACliff() {
    assertThat(Cliff.of(result("lmdb-agrona", 0, 0, 150, 0, 0, 0), Slice.WHOLE, Metric.P99))
        .isPresent();
    assertThat(Cliff.of(result("lmdb-agrona", 0, 0, 90, 0, 0, 0), Slice.WHOLE, Metric.P99))
        .isEmpty();
  }

  @Test
  void theAnswerThenComparesTheSharesOfSlowCalls() {
    Results run =
        SampleRuns.withStudy(
            SampleRuns.run(
                Mode.BENCHMARK, 3, result("mvstore", 95, 105, 100), result("sqlite", 10, 10, 10)),
            new StudyFacts(
                "study", "Which?", "", false, true, List.of(Plot.parse("p99")), 0, "", ""));

    assertThat(String.join(" ", Reports.answers(run)))
        .contains("lies on a cliff", "against 0.100% for sqlite");
  }

  private static CellResult result(String store, int... slow) {
    return SampleRuns.rounds(
        Cells.traffic(store, "readKey", 100, "rate = 10000"),
        IntStream.of(slow).mapToObj(calls -> MadeUpTraffic.round(10_000, calls)));
  }
}
