package dev.kvbench.stats;

import static dev.kvbench.result.SampleRuns.read;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.kvbench.result.CellResult;
import dev.kvbench.result.Outcome;
import dev.kvbench.result.SampleRuns;
import dev.kvbench.spec.Metric;
import dev.kvbench.spec.Operation;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class StatisticsTest {
  @Test
  void aFigureIsTheGeometricMeanWithStudentsIntervalOverRounds() {
    Estimate estimate = read("a", 100, 200, 400).rounds(Metric.TIME).estimate();
    // The logs have a standard deviation of ln 2, and t(0.975, 2) is 4.30265.
    double factor = Math.exp(4.30265 * Math.log(2) / Math.sqrt(3));
    assertThat(estimate.value()).isCloseTo(200, within(1e-9));
    assertThat(estimate.interval().orElseThrow().low())
        .isCloseTo(200 / factor, withinPercentage(0.01));
    assertThat(estimate.interval().orElseThrow().high())
        .isCloseTo(200 * factor, withinPercentage(0.01));
  }

  @Test
  void iterationsWithinOneRoundGiveNoInterval() {
    Outcome round = SampleRuns.measured(Map.of(Metric.TIME, List.of(1_000.0, 2_000.0, 6_000.0)));
    CellResult result =
        SampleRuns.rounds(SampleRuns.cell("a", Operation.READ_KEY), Stream.of(round));
    assertThat(result.rounds(Metric.TIME).estimate()).isEqualTo(new Estimate(3, Optional.empty()));
  }

  @Test
  void aZeroMakesTheMeanArithmetic() {
    Estimate estimate = Estimate.of(List.of(0.0, 3.0, 6.0));
    assertThat(estimate.value()).isEqualTo(3);
    assertThat(estimate.interval().orElseThrow().low()).isZero();
  }

  @Test
  void aWriteIsRankedWithItsSettling() {
    assertThat(SampleRuns.write("a", 100, 50, 4_096).totalTime().estimate().value()).isEqualTo(150);
  }

  @Test
  void pairingByRoundSeesThroughDriftThatHitsBothStores() {
    Rounds base = read("a", 100, 200, 150, 300, 120).totalTime();
    assertThat(verdict(read("b", 121, 238, 181, 358, 145), base)).isEqualTo(Difference.WORSE);
    assertThat(verdict(read("b", 81, 159, 121, 238, 97), base)).isEqualTo(Difference.BETTER);
    assertThat(verdict(read("b", 102, 203, 153, 305, 123), base)).isEqualTo(Difference.EQUIVALENT);
    assertThat(verdict(read("b", 150, 150, 200, 250, 160), base))
        .isEqualTo(Difference.INCONCLUSIVE);
    assertThat(verdict(read("b", 900), base)).isEqualTo(Difference.INCONCLUSIVE);
  }

  private static Difference verdict(CellResult result, Rounds base) {
    return Paired.of(base, result.totalTime(), Change.ALPHA).difference();
  }
}
