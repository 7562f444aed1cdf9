package dev.kvbench.report;

import static dev.kvbench.result.SampleRuns.read;
import static dev.kvbench.result.SampleRuns.write;
import static org.assertj.core.api.Assertions.assertThat;

import dev.kvbench.answer.Analyses;
import dev.kvbench.question.Answer;
import dev.kvbench.result.CellResult;
import dev.kvbench.result.MadeUpTraffic;
import dev.kvbench.result.Results;
import dev.kvbench.result.SampleRuns;
import dev.kvbench.result.StudyFacts;
import dev.kvbench.spec.Cell;
import dev.kvbench.spec.Metric;
import dev.kvbench.spec.Mode;
import dev.kvbench.spec.Plot;
import dev.kvbench.study.Cells;
import java.util.List;
import java.util.Map;
import java.util.stream.DoubleStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The sentence that a user acts on, and the store that answer.json gives with it. */
class AdviceTest {
  private static final String WORK = "For 80% reads and 20% updates at 20.0k/s on 1,000 entries";

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "1000 | 1000 | it does not matter whether you use je or sqlite. They tie in p99 | ",
        "1600 | 1000 | use je. je and sqlite tie in p99 | je",
        "1000 | 500 | use sqlite. je and sqlite tie in p99 | sqlite",
        "1600 | 500 | use je for the least CPU use, or sqlite for the least disk use. | "
      })
  void aTieIsBrokenByWhatSeparatesTheStores(double cpu, double disk, String advice, String store) {
    Results run =
        ownTraffic(traffic("je", "", 10_000, 1000, 1000), traffic("sqlite", "", 10_100, cpu, disk));

    assertThat(Reports.answers(run).get(0)).startsWith(WORK + ", " + advice);
    assertThat(answerTo(run).decided()).isTrue();
    assertThat(answerTo(run).store().orElse(null)).isEqualTo(store);
  }

  @Test
  void theReasonsOfATieBreakAreGiven() {
    assertThat(
            Reports.answers(
                    ownTraffic(
                        traffic("je", "", 10_000, 1000, 1500),
                        traffic("sqlite", "", 10_100, 1600, 1000)))
                .get(0))
        .contains("je has 1.60× less CPU use; sqlite has 1.50× less disk use.");
  }

  @Test
  void amongTheStoresThatMeetALevelTheTieIsBrokenToo() {
    String level = ", slo = 'p99<1ms'";
    Results run =
        ownTraffic(
            traffic("je", level, 10_000, 1600, 1000),
            traffic("sqlite", level, 10_100, 1000, 1000),
            traffic("mapdb", level, 5_000_000, 10, 10));

    assertThat(Reports.answers(run).get(0))
        .startsWith(WORK + " with p99<1ms, use sqlite.")
        .contains("je and sqlite passed; mapdb (p99 5", "sqlite has 1.60× less CPU use.");
    assertThat(answerTo(run).store()).contains("sqlite");
  }

  @Test
  void aStoreThatMissedTheLevelIsNoAlternative() {
    String level = ", slo = 'p99<1ms'";
    Results run =
        SampleRuns.onRealStores(
            ownTraffic(
                traffic("chronicle", level, 10_000, 1000, 1000),
                traffic("mapdb", level, 5_000_000, 10, 10)));

    assertThat(Reports.answers(run).get(0))
        .contains("Chronicle Map cannot scan in key order.")
        .doesNotContain("the next that can");
  }

  @Test
  void aNoisyStoreThatIsFarBehindIsCalledNoisyAndIsNoCandidate() {
    Results run =
        SampleRuns.run(Mode.BENCHMARK, 3, read("a", 100, 101, 99), read("b", 120, 400, 200));

    assertThat(Reports.answers(run).get(0))
        .isEqualTo(
            "For lookups, a is probably best: it took 100 ns an operation. b was 2.13× behind, but is too noisy to confirm that.");
    assertThat(answerTo(run).decided()).isFalse();
  }

  @Test
  void whatOneWouldRegretStandsBesideThePick() {
    List<String> answers =
        Reports.answers(
            SampleRuns.onRealStores(
                SampleRuns.run(
                    Mode.BENCHMARK,
                    2,
                    read("chronicle", 100, 101),
                    read("xodus", 900, 901),
                    read("mvstore", 500, 501),
                    write("chronicle", 500, 0, 900),
                    write("xodus", 100, 0, 500),
                    write("mvstore", 900, 0, 100))));

    assertThat(answers)
        .satisfiesExactly(
            cache ->
                assertThat(cache)
                    .contains(
                        "use Chronicle Map",
                        "cannot scan in key order; MVStore is the next that can."),
            log -> assertThat(log).contains("use Xodus", "being retired"),
            disk -> assertThat(disk).contains("MVStore", "grow to many times their data"));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "30000 | 500 | je would be 3.00× better and 2.00× larger than what you run today.",
        "30000 | 1000 | je would be 3.00× better than what you run today.",
        "5000 | 1000 | keep what you run today: it had a p99 of 5.05 µs, 2.00× better than je."
      })
  void adviceIsAgainstWhatTheUserRunsToday(long nanos, double disk, String advice) {
    CellResult like = traffic("rocksdb", "", nanos, 1000, disk);
    Cell cell = like.cell();
    CellResult today =
        new CellResult(
            Cell.of(
                cell.study(),
                "rocksdb+yours",
                cell.data(),
                cell.workload(),
                cell.settings(),
                Map.of()),
            like.conditions(),
            like.samples());

    assertThat(
            Reports.answers(ownTraffic(traffic("je", "", 10_000, 1000, 1000), today))
                .get(0)
                .replaceAll(" \\(95%.*?\\)", ""))
        .startsWith(WORK + ", " + advice);
  }

  private static Answer answerTo(Results run) {
    return Analyses.answer(run.run().question(), run);
  }

  private static Results ownTraffic(CellResult... cells) {
    return SampleRuns.withStudy(
        SampleRuns.run(Mode.BENCHMARK, 4, cells),
        new StudyFacts("study", "Which?", "", false, true, Plot.OF_TRAFFIC, 0, "", ""));
  }

  private static CellResult traffic(
      String store, String more, long nanos, double cpu, double disk) {
    return SampleRuns.rounds(
        Cells.traffic(store, "mixed", 1000, "read = 80, update = 20, rate = 20000" + more),
        DoubleStream.of(1, 1.01, 0.99, 1)
            .mapToObj(
                noise ->
                    MadeUpTraffic.round(
                            20_000,
                            LongStream.range(0, 10_000).map(call -> Math.round(nanos * noise)))
                        .with(Metric.CPU, cpu * noise)
                        .with(Metric.DISK, disk)));
  }
}
