package dev.kvbench.diagnosis;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.kvbench.result.Breakdown;
import dev.kvbench.result.CellResult;
import dev.kvbench.result.MadeUpTraffic;
import dev.kvbench.result.Outcome;
import dev.kvbench.result.Results;
import dev.kvbench.result.SampleRuns;
import dev.kvbench.spec.Cause;
import dev.kvbench.spec.Cell;
import dev.kvbench.spec.Metric;
import dev.kvbench.spec.Mode;
import dev.kvbench.spec.Part;
import dev.kvbench.spec.Plot;
import dev.kvbench.spec.Slice;
import dev.kvbench.study.Cells;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TrafficDiagnosisTest {
  @ParameterizedTest
  @CsvSource({"999, 0, true", "2000, 4000, false", "2000, 6000, true"})
  void writesAreSteadyOnceTheyCoverTheDataAndLeaveLittleWork(
      double calls, double settle, boolean found) {
    assertThat(
            shortfalls(
                Cells.traffic("a", "update", 1_000, "seconds = 0.1"),
                Map.of(Slice.WHOLE, Map.of(Metric.SAMPLES, calls, Metric.SETTLE, settle))))
        .isEqualTo(found ? List.of(Shortfall.NO_STEADY_STATE) : List.of());
  }

  @ParameterizedTest
  @CsvSource({"979, true", "980, false"})
  void aStoreAndAWriterFallBehindAtTheSameShareOfTheirRates(double throughput, boolean found) {
    Map<Metric, Double> figures = Map.of(Metric.THROUGHPUT, throughput);

    assertThat(
            shortfalls(
                Cells.traffic("a", "readKey", 1_000, "rate = 1000"), Map.of(Slice.WHOLE, figures)))
        .isEqualTo(found ? List.of(Shortfall.FELL_BEHIND) : List.of());
    assertThat(
            shortfalls(
                Cells.traffic("a", "readKey", 1_000, "writer = 1000"),
                Map.of(new Slice(Part.WRITE, null), figures)))
        .isEqualTo(found ? List.of(Shortfall.WRITER_FELL_BEHIND) : List.of());
  }

  @ParameterizedTest
  @CsvSource({"insert, 0.09, true", "insert, 0.096, false", "update, 0.09, false"})
  void onlyTrafficThatInsertsRunsOutOfRoom(String action, double seconds, boolean found) {
    assertThat(
            shortfalls(
                Cells.traffic("a", "mixed", 1_000, "seconds = 0.1, " + action + " = 100"),
                Map.of(Slice.WHOLE, Map.of(Metric.ELAPSED, seconds * 1e9))))
        .isEqualTo(found ? List.of(Shortfall.ENDED_EARLY) : List.of());
  }

  @ParameterizedTest
  @CsvSource({"900, 1e6, SATURATION", "900, 4e8, GC", "1000, 1e6, GC"})
  void shortPausesAreNotWhyAStoreFellBehind(double throughput, double paused, Cause cause) {
    Outcome round =
        MadeUpTraffic.round(throughput, 0)
            .with(Metric.GC_PAUSED, paused)
            .with(new Breakdown(List.of(), Map.of(), Map.of(Cause.GC, 1L)));

    assertThat(
            SlowCause.ofTheStore(
                SampleRuns.rounds(
                    Cells.traffic("a", "readKey", 1_000, "rate = 1000"), Stream.of(round))))
        .contains(cause);
  }

  @Test
  void stallsAtDifferentTimesOfTheRoundsAreNotAveragedAway() {
    assertThat(changeOf("readKey", series(10, 100, 100), series(100, 100, 10)))
        .isCloseTo(0.1, within(1e-9));
  }

  @Test
  void aGrowingStoreIsJudgedByItsLastQuarterOverItsFirst() {
    assertThat(changeOf("grow", series(90, 110, 1, 1, 1, 1, 20, 30))).isCloseTo(0.25, within(1e-9));
  }

  private static List<Shortfall> shortfalls(Cell cell, Map<Slice, Map<Metric, Double>> figures) {
    CellResult result = SampleRuns.rounds(cell, Stream.of(new Outcome.Measured(Map.of(), figures)));
    Results run = SampleRuns.run(Mode.BENCHMARK, 1, result);
    return Stream.of(Shortfall.values())
        .filter(shortfall -> !shortfall.among(run, run.cells()).isEmpty())
        .toList();
  }

  private static double changeOf(String operation, Outcome... rounds) {
    return SeriesChange.of(
            SampleRuns.rounds(Cells.traffic("a", operation, 1_000, ""), Stream.of(rounds)),
            Plot.parse("throughput series"))
        .orElseThrow()
        .ratio();
  }

  private static Outcome series(double... throughput) {
    Map<Slice, Map<Metric, Double>> points = new LinkedHashMap<>();
    for (int point = 0; point < throughput.length; point++) {
      points.put(new Slice(null, point + 1.0), Map.of(Metric.THROUGHPUT, throughput[point]));
    }
    return new Outcome.Measured(Map.of(), points);
  }
}
