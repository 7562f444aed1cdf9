package dev.kvbench.report.pages;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kvbench.export.ResultsCsv;
import dev.kvbench.question.Answer;
import dev.kvbench.question.level.LevelAnalysis;
import dev.kvbench.question.level.ServiceVerdicts;
import dev.kvbench.report.Reports;
import dev.kvbench.report.view.LineChart;
import dev.kvbench.report.words.Cautions;
import dev.kvbench.result.Breakdown;
import dev.kvbench.result.CellResult;
import dev.kvbench.result.MadeUpTraffic;
import dev.kvbench.result.Outcome;
import dev.kvbench.result.Probe;
import dev.kvbench.result.Results;
import dev.kvbench.result.SampleRuns;
import dev.kvbench.result.StudyFacts;
import dev.kvbench.spec.Metric;
import dev.kvbench.spec.Mode;
import dev.kvbench.spec.Plot;
import dev.kvbench.spec.Question;
import dev.kvbench.spec.Slice;
import dev.kvbench.stats.Verdict;
import dev.kvbench.study.Cells;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** The sentences and rows that answer a question of capacity, from made-up rounds. */
class ConclusionTest {
  private static final String AT_A_RATE = "rate = 10_000, slo = 'p99<2ms'";

  @Test
  void atASetRateEachStorePassesFailsOrIsInconclusive() {
    Results run =
        run(
            traffic(
                "mvstore",
                AT_A_RATE,
                MadeUpTraffic.round(10_000, 500),
                MadeUpTraffic.round(10_000, 900),
                MadeUpTraffic.round(10_000, 700)),
            traffic(
                "mapdb",
                AT_A_RATE,
                MadeUpTraffic.round(9_000, 0),
                MadeUpTraffic.round(9_000, 0),
                MadeUpTraffic.round(9_000, 0)),
            traffic(
                "xodus",
                AT_A_RATE,
                MadeUpTraffic.round(10_000, 0),
                MadeUpTraffic.round(10_000, 0),
                MadeUpTraffic.round(10_000, 150)),
            traffic(
                "sqlite",
                AT_A_RATE,
                MadeUpTraffic.round(10_000, 0),
                MadeUpTraffic.round(10_000, 20),
                MadeUpTraffic.round(10_000, 5)));

    assertThat(Reports.answers(run))
        .containsExactly(
            "For 100% reads at 10.0k/s on 100 entries with p99<2ms, use sqlite. In 3 rounds of 0.1 s, sqlite passed; xodus (p99 10.0 µs) neither passed nor failed; mvstore (p99 5.01 ms) and mapdb (it did 9.00k/s) failed.");
    LevelAnalysis.LevelAnswer answer =
        new LevelAnalysis().answer(new Question.ServiceLevels(), run);
    assertThat(answer.verdicts().values())
        .containsExactly(Verdict.FAILED, Verdict.FAILED, Verdict.INCONCLUSIVE, Verdict.PASSED);
    assertThat(answer)
        .extracting(
            Answer::store, Answer::decided, one -> one.exitCode(true), one -> one.exitCode(false))
        .containsExactly(Optional.of("sqlite"), false, 1, 0);
  }

  @Test
  void oneRoundShowsNoPassButOneSlowCallFailsAMaximum() {
    assertThat(ServiceVerdicts.of(traffic("mapdb", AT_A_RATE, MadeUpTraffic.round(10_000, 0))))
        .isEqualTo(Verdict.INCONCLUSIVE);
    assertThat(
            ServiceVerdicts.of(
                traffic("mapdb", AT_A_RATE.replace("p99", "max"), MadeUpTraffic.round(10_000, 1))))
        .isEqualTo(Verdict.FAILED);
  }

  @Test
  void aSearchGivesEveryStoresRateInOneSentenceAndDrawsTheLimit() throws IOException {
    String search = "slo = 'p99<2ms'";
    Results run =
        run(
            traffic("mapdb", search, searched(0), searched(0), searched(0)),
            traffic("xodus", search, searched(0), searched(900), searched(800)),
            traffic("sqlite", search, searched(49_000), searched(50_000), searched(51_000)));

    assertThat(Reports.answers(run))
        .containsExactly(
            "For 100% reads on 100 entries with p99<2ms, the highest rate was 50.0k/s for sqlite (47.6k/s to 52.5k/s), unsteady for xodus (its rounds found 0/s to 900/s) and none for mapdb (it missed even at 100/s).");
    assertThat(Reports.html(run).select("#study-study .chart script").get(1).data())
        .contains("\"limit\":2000000");
    assertThat(ResultsCsv.render(run))
        .containsPattern("sqlite,.*,maxRate,49993\\.\\d+,47\\d+\\.\\d+,52\\d+\\.\\d+,ops/s");
  }

  @Test
  void aSearchOverManyStoresNamesTheFirstThree() {
    String search = "slo = 'p99<2ms'";
    Results run =
        run(
            traffic("mapdb", search, searched(1_000)),
            traffic("xodus", search, searched(2_000)),
            traffic("sqlite", search, searched(3_000)),
            traffic("mvstore", search, searched(4_000)),
            traffic("rocksdb", search, searched(5_000)));

    assertThat(Reports.answers(run))
        .containsExactly(
            "For 100% reads on 100 entries with p99<2ms, the highest rate was 5.00k/s for rocksdb (one round), 4.00k/s for mvstore (one round) and 3.00k/s for sqlite (one round). The table has the other 2.");
  }

  @Test
  void aProjectionIsLabelledAndExtendsTheLadder() throws IOException {
    Results run = ladder("10M");

    assertThat(Reports.answers(run))
        .singleElement()
        .asString()
        .startsWith(
            "Projected to 10,000,000 entries, and not measured: mvstore would take 1.40 GiB of disk, 7.00 s to load (5.48 s to 7.")
        .contains("700 ns a lookup (548 ns to 7");
    assertThat(ResultsCsv.render(run))
        .contains(
            "write,10000000,bytes32,100,random,1,project=10000000 projected=true,ok,disk,1500004096,");
  }

  @Test
  void aProjectionStopsWhereTheDataWouldLeaveMemory() throws IOException {
    Results run = ladder("1B");

    assertThat(Reports.answers(run))
        .containsExactly(
            "Projected to 1,000,000,000 entries, and not measured: mvstore would take 140 GiB of disk. The data would outgrow this machine's 8.00 GiB of memory at about 57,000,000 entries in mvstore, and no measured size did, so times and memory are projected only that far.");
    assertThat(ResultsCsv.render(run).lines().filter(row -> row.contains(",1000000000,")))
        .singleElement()
        .asString()
        .contains(",disk,");
  }

  @Test
  void aPauseOfTheCollectorIsMarkedOnLatencyAndAloneThere() {
    Map<Slice, Map<Metric, Double>> figures = new HashMap<>(MadeUpTraffic.round(10, 0).figures());
    for (double at : List.of(1.0, 2.0)) {
      figures.put(
          new Slice(null, at),
          Map.of(Metric.P99, 1e3, Metric.THROUGHPUT, 10.0, Metric.GC_PAUSED, (at - 1) * 7e6));
    }
    Results run = run(traffic("mapdb", "series = true", new Outcome.Measured(Map.of(), figures)));
    Function<String, List<LineChart.Point>> points =
        plot ->
            ((LineChart)
                    new PlotCharts(
                            Plot.parse(plot), Scenario.of(run, run.cells()), Cautions.of(run))
                        .findings()
                        .get(0)
                        .chart())
                .rows()
                .get(0)
                .points();

    assertThat(points.apply("p99 series"))
        .extracting(LineChart.Point::paused)
        .containsExactly(null, true);
    assertThat(points.apply("p99 series").get(1).text()).endsWith("for up to 7.00 ms");
    assertThat(points.apply("throughput series"))
        .extracting(LineChart.Point::paused)
        .containsOnlyNulls();
  }

  /** An entry takes 150 B, and 100 ns for each power of ten. */
  private static Results ladder(String target) {
    return run(
        Stream.of("write", "readKey")
            .flatMap(
                operation ->
                    Cells.of("mvstore", operation, 300_000, "options.project = '" + target + "'")
                        .stream())
            .map(
                cell -> {
                  double entries = (double) cell.data().entries();
                  Map<Metric, List<Double>> pass =
                      new HashMap<>(
                          Map.of(Metric.TIME, List.of(entries * 100 * Math.log10(entries))));
                  if (cell.workload().writes()) {
                    pass.putAll(
                        Map.of(
                            Metric.SETTLE,
                            List.of(0.0),
                            Metric.DISK,
                            List.of(4_096 + 150 * entries)));
                  }
                  return SampleRuns.rounds(
                      cell, Stream.of(SampleRuns.measured(pass), SampleRuns.measured(pass)));
                })
            .toArray(CellResult[]::new));
  }

  private static Outcome searched(long rate) {
    Outcome.Measured best =
        MadeUpTraffic.round((double) rate, 0).with(Metric.MAX_RATE, (double) rate);
    return new Outcome.Measured(
        Map.of(),
        best.figures(),
        best.histograms(),
        "",
        List.of(new Probe(Math.max(100, rate), 100, List.of(10_000L), rate > 0)),
        Breakdown.NONE);
  }

  private static CellResult traffic(String store, String settings, Outcome... rounds) {
    return SampleRuns.rounds(Cells.traffic(store, "readKey", 100, settings), Stream.of(rounds));
  }

  private static Results run(CellResult... cells) {
    Results run = SampleRuns.run(Mode.BENCHMARK, cells[0].samples().size(), cells);
    List<Plot> charts = cells[0].cell().workload().charts();
    StudyFacts study =
        new StudyFacts(
            "study",
            "Which?",
            "",
            false,
            false,
            charts.equals(Plot.OF_PASSES) ? List.of() : charts,
            0,
            "",
            "");
    return SampleRuns.withStudy(run, study);
  }
}
