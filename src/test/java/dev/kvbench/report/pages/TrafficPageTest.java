package dev.kvbench.report.pages;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.base.Splitter;
import com.google.common.collect.Maps;
import dev.kvbench.export.ResultsCsv;
import dev.kvbench.model.Capability;
import dev.kvbench.model.StoreFacts;
import dev.kvbench.report.Reports;
import dev.kvbench.report.view.LineChart;
import dev.kvbench.report.view.Page;
import dev.kvbench.result.CellResult;
import dev.kvbench.result.Outcome;
import dev.kvbench.result.Results;
import dev.kvbench.result.SampleRuns;
import dev.kvbench.result.StudyFacts;
import dev.kvbench.spec.Cell;
import dev.kvbench.spec.Metric;
import dev.kvbench.spec.Mode;
import dev.kvbench.spec.Part;
import dev.kvbench.spec.Plot;
import dev.kvbench.spec.Slice;
import dev.kvbench.study.Cells;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Studies of traffic, on made-up figures whose findings can be worked out by hand. */
class TrafficPageTest {
  private static final String RATE = "traffic = { rate = 1000 }";
  private static final Slice HITS = new Slice(Part.HIT, null);

  @Test
  void throughputIsBetterHigherAndLatencyLower() {
    StudyPart part =
        part(
            "throughput, p99",
            result(
                "steady",
                RATE,
                Map.of(Slice.WHOLE, Map.of(Metric.THROUGHPUT, 100.0, Metric.P99, 10.0))),
            result(
                "quick",
                RATE,
                Map.of(Slice.WHOLE, Map.of(Metric.THROUGHPUT, 400.0, Metric.P99, 30.0))),
            result("slow", RATE, Map.of(Slice.WHOLE, Map.of(Metric.THROUGHPUT, 200.0))));
    assertThat(findings(part))
        .map(text -> text.replaceAll(" \\(95.*?\\)", ""))
        .containsExactly(
            "throughput: quick was fastest at 400/s, 2.00× faster than slow. quick did not keep up with the rate.",
            "p99: steady was fastest at 10.0 ns, 3.00× better than quick. steady did not keep up with the rate. Not ranked: slow (too few calls).");
    assertThat(Reports.labels(page(part).findings().findFirst().orElseThrow()))
        .containsExactly("quick", "slow", "steady");
    assertThat(figures(part))
        .extracting(row -> row.get(0))
        .containsExactly("quick", "slow", "steady");
    assertThat(figures(part).get(1)).endsWith("too few calls");
  }

  @Test
  void aPercentileThatOneRoundLacksIsWithheldFromTheCsv() throws IOException {
    CellResult result =
        SampleRuns.rounds(
            Cells.traffic("a", "readKey", 1_000, "seconds = 1"),
            Stream.of(
                new Outcome.Measured(
                    Map.of(),
                    Map.of(
                        HITS,
                        Map.of(Metric.P50, 10.0, Metric.P99, 50.0),
                        new Slice(Part.HIT, 0.5),
                        Map.of(Metric.MAX, 7.0))),
                new Outcome.Measured(
                    Map.of(),
                    Map.of(
                        HITS,
                        Map.of(Metric.P50, 10.0),
                        new Slice(Part.HIT, 0.5),
                        Map.of(Metric.MAX, 7.0)))));
    assertThat(ResultsCsv.render(part("p99", result).results()).lines().skip(1))
        .containsExactly(
            "study,a,readKey,1000,bytes32,100,random,1,part=hit,ok,p50,10,,,ns",
            "study,a,readKey,1000,bytes32,100,random,1,at=0.5 part=hit,ok,max,7,,,ns");
  }

  @Test
  void aSettingsEffectIsEachStoreAgainstItself() {
    StudyPart part =
        part(
            "time",
            time("a", "options.cache = 'warm'", 10),
            time("a", "options.cache = 'cold'", 500),
            time("b", "options.cache = 'warm'", 40),
            time("b", "options.cache = 'cold'", 40.4));
    assertThat(new EffectViews(part, StudyPart.TIME).table().orElseThrow().texts())
        .singleElement()
        .satisfies(
            row ->
                assertThat(row)
                    .containsExactly("cache warm to cold (readKey)", "50.0×", "≈ 1.01×"));
  }

  @Test
  void aSeriesFindsTheWorstPoint() {
    StudyPart part =
        part("throughput series", series("even", 100, 100, 100), series("stalls", 100, 5, 100));
    assertThat(findings(part))
        .containsExactly(
            "throughput over the run: The worst point over the median one ran from 0.0500× for stalls to 1.00× for even.");
    assertThat(((LineChart) page(part).findings().findFirst().orElseThrow().chart()).steps())
        .extracting(LineChart.Tick::name)
        .containsExactly("1 s", "2 s", "3 s");
  }

  @Test
  void saysWhoRanAtAStrongerDurabilityAndWhoMissedTheRate() {
    Cell cell = Cells.traffic("a", "update", 1_000, "durability = 'none', rate = 1000");
    StudyPart part =
        part(
            "throughput",
            result(
                cell,
                Map.of(
                    Slice.WHOLE,
                    Map.of(Metric.THROUGHPUT, 500.0, Metric.SAMPLES, 50.0, Metric.TIMER, 25.0))));
    assertThat(String.join(" ", part.notes()))
        .contains(
            "the next stronger one: a with unsynced commits in place of durability off",
            "intended start",
            "timer's own cost, up to 25")
        .containsPattern("a did not keep up with the rate");
    assertThat(figures(part).get(0)).startsWith("a*");
  }

  @Test
  void theStoresWhoseWritersShareALockAreNamed() {
    List<StoreFacts> stores =
        List.of(
            StoreFacts.of("single", "single").build(),
            StoreFacts.of("bridged", "bridged").bridge("Go").build(),
            StoreFacts.of("many", "many").capabilities(Capability.CONCURRENT_WRITERS).build());
    CellResult[] cells =
        stores.stream()
            .map(store -> Cells.of(store.id(), "update", 1_000, "threads = 2").get(0))
            .map(cell -> result(cell, Map.of(Slice.WHOLE, Map.of(Metric.THROUGHPUT, 500.0))))
            .toArray(CellResult[]::new);
    Results base = part("throughput", cells).results();
    Results results =
        new Results(
            base.formatVersion(),
            base.run(),
            base.environment(),
            stores,
            base.studies(),
            base.cells(),
            List.of());

    assertThat(String.join(" ", StudyPart.of(results).get(0).notes()))
        .containsPattern("In single and bridged, writers wait for each other");
  }

  @Test
  void aWriteIsRankedWithItsCommitAndItsSettling() {
    Slice writes = new Slice(Part.WRITE, null);
    Slice commits = new Slice(Part.COMMIT, null);
    StudyPart part =
        part(
            "write p99, commit time",
            result(
                Cells.traffic("buffers", "update", 1_000, "batchSize = 10"),
                Map.of(
                    Slice.WHOLE,
                    Map.of(Metric.ELAPSED, 1e8),
                    writes,
                    Map.of(Metric.P99, 1.0, Metric.TIME, 100.0, Metric.SETTLE, 300.0),
                    commits,
                    Map.of(Metric.TIME, 900.0))),
            result(
                Cells.traffic("works", "update", 1_000, "batchSize = 10"),
                Map.of(
                    Slice.WHOLE,
                    Map.of(Metric.ELAPSED, 1e8),
                    writes,
                    Map.of(Metric.P99, 300.0, Metric.TIME, 200.0, Metric.SETTLE, 0.0),
                    commits,
                    Map.of(Metric.TIME, 10.0))));

    assertThat(findings(part))
        .hasSize(2)
        .allMatch(
            text ->
                text.contains(
                    "By write time: works was fastest at 200 ns, 2.00× faster than buffers"));
    assertThat(figures(part)).extracting(row -> row.get(0)).containsExactly("works", "buffers");
  }

  @Test
  void trafficShowsItsSizeOnDiskWhateverItsStudyCharts() {
    StudyPart part =
        part(
            "p99",
            result("a", "", Map.of(Slice.WHOLE, Map.of(Metric.P99, 10.0, Metric.DISK, 1048576.0))));

    assertThat(figures(part).get(0)).last().asString().startsWith("1.0").contains("MiB");
  }

  @ParameterizedTest
  @CsvSource({
    "1000, 'throughput: . and . kept the set rate\\.'",
    "500, 'throughput: . and . tie in throughput .*'"
  })
  void storesThatKeptASetRateAreNotCalledFastest(double throughput, String finding) {
    Map<Slice, Map<Metric, Double>> figures =
        Map.of(Slice.WHOLE, Map.of(Metric.THROUGHPUT, throughput));
    StudyPart part = part("throughput", result("a", RATE, figures), result("b", RATE, figures));

    assertThat(findings(part)).singleElement().asString().matches(finding);
  }

  @Test
  void withoutARateNoTailIsRankedAndTheAnswerTakesTheNextFigure() {
    Function<Double, Map<Slice, Map<Metric, Double>>> figures =
        time -> Map.of(Slice.WHOLE, Map.of(Metric.TIME, time, Metric.P99, 1e5 / time));
    StudyPart part =
        part(
            "p99, time",
            result(Cells.traffic("a", "mixed", 1_000, "read = 100"), figures.apply(100.0)),
            result(Cells.traffic("b", "mixed", 1_000, "read = 100"), figures.apply(300.0)));

    assertThat(findings(part)).contains("p99: Not ranked, because no rate was fixed.");
    assertThat(Reports.answers(part.results()))
        .singleElement()
        .asString()
        .startsWith(
            "For 100% reads on 1,000 entries, use a: it took 100 ns an operation, 3.00× faster than b");
  }

  @Test
  void trafficInNoSteadyStateIsFlagged() {
    CellResult brief =
        result(
            Cells.traffic("a", "update", 1_000, "seconds = 0.1"),
            Map.of(Slice.WHOLE, Map.of(Metric.SAMPLES, 999.0)));

    assertThat(part("p99", brief).notes())
        .anyMatch(note -> note.contains("A longer run may be slower"));
  }

  @Test
  void moreThreadsThanCoresAreFlagged() {
    CellResult[] cells =
        Cells.of("a", "readKey", 1_000, "threads = [2, 3]").stream()
            .map(cell -> result(cell, Map.of(Slice.WHOLE, Map.of(Metric.TIME, 1.0))))
            .toArray(CellResult[]::new);

    assertThat(part("time", cells).notes())
        .contains(
            "There were more threads than cores for a, so waiting for a core counts as latency.");
  }

  private static CellResult time(String store, String lines, double nanos) {
    return result(store, lines, Map.of(Slice.WHOLE, Map.of(Metric.TIME, nanos)));
  }

  private static CellResult series(String store, double... throughput) {
    Map<Slice, Map<Metric, Double>> points = new HashMap<>();
    for (int point = 0; point < throughput.length; point++) {
      points.put(new Slice(null, point + 1.0), Map.of(Metric.THROUGHPUT, throughput[point]));
    }
    return result(store, "", points);
  }

  private static CellResult result(
      String store, String lines, Map<Slice, Map<Metric, Double>> figures) {
    return result(Cells.of(store, "readKey", 1_000, "threads = 1\n" + lines).get(0), figures);
  }

  /** Three rounds around these figures, with a little noise of the cell's own. */
  private static CellResult result(Cell cell, Map<Slice, Map<Metric, Double>> figures) {
    double noise = 1 + (1 + Math.floorMod(cell.toString().hashCode(), 50)) / 1e4;
    return SampleRuns.rounds(
        cell,
        Stream.of(1.0, noise, 1 / noise)
            .map(
                factor ->
                    new Outcome.Measured(
                        Map.of(),
                        Maps.transformValues(
                            figures,
                            values -> Maps.transformValues(values, value -> value * factor)))));
  }

  private static StudyPart part(String charts, CellResult... cells) {
    Results base = SampleRuns.run(Mode.BENCHMARK, cells[0].samples().size(), cells);
    List<Plot> plots = Splitter.on(',').splitToStream(charts).map(Plot::parse).toList();
    Results results =
        new Results(
            base.formatVersion(),
            base.run(),
            base.environment(),
            base.stores(),
            List.of(new StudyFacts("study", "Which?", "", false, false, plots, 0, "", "")),
            base.cells(),
            List.of());
    return StudyPart.of(results).get(0);
  }

  private static Page page(StudyPart part) {
    return Reports.study(part.results());
  }

  private static List<String> findings(StudyPart part) {
    return Reports.findings(page(part));
  }

  private static List<List<String>> figures(StudyPart part) {
    return new StudyTables(part).figures().texts();
  }
}
