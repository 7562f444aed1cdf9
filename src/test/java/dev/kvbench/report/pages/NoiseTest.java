package dev.kvbench.report.pages;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kvbench.report.Reports;
import dev.kvbench.result.CellResult;
import dev.kvbench.result.Outcome;
import dev.kvbench.result.Results;
import dev.kvbench.result.SampleRuns;
import dev.kvbench.spec.Metric;
import dev.kvbench.spec.Mode;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class NoiseTest {
  @Test
  void anOutlyingRoundIsListedAndStillCounts() {
    CellResult disturbed = SampleRuns.read("a", 100, 102, 98, 200, 100);
    Results run =
        SampleRuns.run(Mode.BENCHMARK, 5, disturbed, SampleRuns.read("b", 100, 101, 99, 120, 100));
    assertThat(new Noise(run).table().orElseThrow().texts())
        .singleElement()
        .isEqualTo(
            List.of(
                "a", "study, readKey", "4", "2.00×", "-", "int keys, random order, 1,000 x 100 B"));
    assertThat(Reports.of(run).warnings()).singleElement().asString().contains("1 of 10 rounds");
    assertThat(disturbed.totalTime().estimate().value()).isBetween(114.0, 116.0);
  }

  @Test
  void noRoundStandsOutOfAWideSpreadOrOfTwo() {
    Results results =
        SampleRuns.run(
            Mode.BENCHMARK,
            5,
            SampleRuns.read("a", 50, 70, 100, 140, 200),
            SampleRuns.read("b", 100, 900));
    assertThat(new Noise(results).table()).isEmpty();
    assertThat(Noise.steal(results.cells())).isEqualTo("not measured");
  }

  @Test
  void stealTimeIsShownAndWarnedOfWhereItIsHigh() {
    CellResult plain = SampleRuns.read("a", 100);
    Outcome.Measured round = plain.measured().get(0);
    Results run =
        SampleRuns.run(
            Mode.BENCHMARK,
            2,
            SampleRuns.rounds(
                plain.cell(),
                Stream.of(round.with(Metric.STEAL, 0.01), round.with(Metric.STEAL, 0.21))));
    assertThat(Reports.of(run).warnings())
        .singleElement()
        .asString()
        .contains("hypervisor", "1 of 2 rounds");
    assertThat(Reports.html(run).select("#method").text())
        .contains("11.0% on average, 21.0% in the worst round", "readKey 2 - 21.0%");
    assertThat(Reports.markdown(run)).contains("The hypervisor took");
  }
}
