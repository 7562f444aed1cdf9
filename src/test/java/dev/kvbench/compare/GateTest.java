package dev.kvbench.compare;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import com.google.common.math.Stats;
import dev.kvbench.imports.JmhFiles;
import dev.kvbench.report.ComparisonReport;
import dev.kvbench.report.render.TerminalReport;
import dev.kvbench.result.CellResult;
import dev.kvbench.result.Outcome;
import dev.kvbench.result.Results;
import dev.kvbench.result.SampleRuns;
import dev.kvbench.spec.Cell;
import dev.kvbench.spec.Mode;
import dev.kvbench.spec.Operation;
import dev.kvbench.stats.Welch;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.math3.stat.inference.TTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class GateTest {
  private static final int CELLS = 10;

  @Test
  void welchsTestAgreesWithCommonsMath() {
    double[] base = {4.1, 4.4, 3.9, 4.2};
    double[] next = {4.3, 5.1, 4.8, 4.4, 5.6};
    Welch welch = Welch.of(Stats.of(base), Stats.of(next)).orElseThrow();
    assertThat(welch.p()).isCloseTo(new TTest().tTest(base, next), within(1e-12));
    assertThat(welch.interval().low()).isGreaterThan(1);
    assertThat(Math.sqrt(welch.interval().low() * welch.interval().high()))
        .isCloseTo(Math.exp(0.69), within(1e-9));
  }

  @Test
  void holmMultipliesTheSmallestPMostAndKeepsTheirOrder() {
    assertThat(Welch.holm(new double[] {0.04, 0.01, 0.03, 0.6}))
        .containsExactly(new double[] {0.09, 0.04, 0.09, 0.6}, within(1e-12));
  }

  @Test
  void equalRunsPassAndOneCellThatIsAFifthSlowerFails() {
    int falseAlarms = 0;
    int caught = 0;
    for (int seed = 0; seed < 200; seed++) {
      Random random = new Random(seed);
      Results base = noisy(random, 5, 0.03, 1);
      falseAlarms += gate(base, noisy(random, 5, 0.03, 1)).fails() ? 1 : 0;
      caught += gate(base, noisy(random, 5, 0.03, 1.2)).fails() ? 1 : 0;
    }
    assertThat(falseAlarms).isLessThanOrEqualTo(5);
    assertThat(caught).isGreaterThanOrEqualTo(196);
  }

  @Test
  void aSignificantChangeWithinTheLimitOrForTheBetterPasses() {
    for (double factor : List.of(1.03, 0.5)) {
      Gate gate = gate(noisy(new Random(1), 5, 0.001, 1), noisy(new Random(2), 5, 0.001, factor));
      assertThat(gate.history().changes().get(0).significant()).isTrue();
      assertThat(gate.fails()).isFalse();
      assertThat(gate.undecided()).isEmpty();
    }
  }

  @Test
  void tooFewRoundsForTheNoiseAreSaidToBe() {
    Gate gate = gate(noisy(new Random(1), 3, 0.2, 1), noisy(new Random(2), 3, 0.2, 1.2));
    assertThat(gate.fails()).isFalse();
    assertThat(gate.undecided()).hasSize(CELLS);
    assertThat(answerOf(gate)).startsWith("Inconclusive: ").doesNotContain("Passed");
    assertThat(ComparisonReport.of(gate.history(), Optional.of(gate)).warnings())
        .singleElement()
        .asString()
        .startsWith("Too few rounds to see a change of 5% in 10 of 10 figures.");
    assertThatThrownBy(() -> gate(noisy(new Random(1), 1, 0, 1), noisy(new Random(1), 1, 0, 2)))
        .hasMessageContaining("too few rounds");
  }

  @Test
  void aLowerThroughputIsWorseInAnyUnit(@TempDir Path folder) throws IOException {
    Path fast =
        JmhFiles.json(
            folder.resolve("fast.json"),
            JmhFiles.result("a.B.c", "thrpt", "ops/ms", "", 99, 100, 101));
    Path slow =
        JmhFiles.json(
            folder.resolve("slow.json"),
            JmhFiles.result("a.B.c", "thrpt", "ops/s", "", 79_200, 80_000, 80_800));
    Gate gate = Gate.of(new History(Snapshot.readAll(List.of(fast, slow), JmhFiles.KNOWN)), 5);
    assertThat(gate.regressions())
        .singleElement()
        .satisfies(change -> assertThat(change.ratio()).isCloseTo(0.8, within(1e-9)));
    assertThat(
            Gate.of(new History(Snapshot.readAll(List.of(slow, fast), JmhFiles.KNOWN)), 5).fails())
        .isFalse();
  }

  @Test
  void aSizeThatNeverVariesIsCalledOnlyIfItChanged() {
    Results base = SampleRuns.run(Mode.BENCHMARK, 2, SampleRuns.write("a", 5, 1, 4_096));
    assertThat(gate(base, base).history().changes()).hasSize(2).noneMatch(Change::significant);
    assertThat(
            gate(base, SampleRuns.run(Mode.BENCHMARK, 2, SampleRuns.write("a", 5, 1, 8_192)))
                .regressions())
        .extracting(change -> change.base().name().metric())
        .containsExactly("disk");
  }

  @Test
  void aCellThatNowFailsFailsTheGateAndOneSidedCellsAreListed() {
    CellResult failed =
        SampleRuns.rounds(
            SampleRuns.cell("a", Operation.READ_KEY), Stream.of(new Outcome.Failed("it crashed")));
    Gate gate =
        gate(
            SampleRuns.run(
                Mode.BENCHMARK, 2, SampleRuns.read("a", 1, 2), SampleRuns.read("gone", 1, 2)),
            SampleRuns.run(Mode.BENCHMARK, 2, failed, SampleRuns.read("added", 1, 2)));
    assertThat(gate.fails()).isTrue();
    assertThat(TerminalReport.render(ComparisonReport.of(gate.history(), Optional.of(gate))))
        .containsPattern("a readKey time .* failed: it crashed")
        .containsPattern("gone readKey time .* ns +not there")
        .containsPattern("added readKey time .* not there +1.41 ns");
  }

  @Test
  void aCellThatIsNoLongerMeasuredFailsTheGateForAnyReason() {
    Results base =
        SampleRuns.run(
            Mode.BENCHMARK, 2, SampleRuns.read("a", 100, 100), SampleRuns.read("b", 100, 100));
    CellResult same = SampleRuns.read("a", 100, 100);
    Cell other = SampleRuns.cell("b", Operation.READ_KEY);

    assertThat(answerOf(gate(base, base))).startsWith("Passed");
    for (Results next :
        List.of(
            SampleRuns.run(Mode.BENCHMARK, 2, same),
            SampleRuns.run(
                Mode.BENCHMARK,
                2,
                same,
                SampleRuns.rounds(other, Stream.of(new Outcome.Unsupported("no build")))),
            SampleRuns.run(Mode.BENCHMARK, 2, same, SampleRuns.rounds(other, Stream.of())))) {
      assertThat(gate(base, next).fails()).isTrue();
      assertThat(answerOf(gate(base, next)))
          .startsWith("Failed: 1 figure measured in the base and not now");
    }
  }

  @Test
  void anUnfinishedNewRunFailsAndAnUnfinishedBaseIsInconclusive() {
    Results whole = SampleRuns.run(Mode.BENCHMARK, 3, SampleRuns.read("a", 100, 100, 100));
    Results stopped = SampleRuns.run(Mode.BENCHMARK, 3, SampleRuns.read("a", 100, 100));

    assertThat(answerOf(gate(whole, stopped))).startsWith("Failed: the new run is unfinished.");
    assertThat(answerOf(gate(stopped, whole))).startsWith("Inconclusive: the base is unfinished");
  }

  @Test
  void aNoisyFigurePassesIfItsWholeIntervalIsWithinTheLimit() {
    Results base = SampleRuns.run(Mode.BENCHMARK, 3, SampleRuns.read("a", 90, 100, 110));

    assertThat(
            answerOf(
                gate(base, SampleRuns.run(Mode.BENCHMARK, 3, SampleRuns.read("a", 45, 50, 55)))))
        .startsWith("Passed");
    assertThat(answerOf(gate(base, base))).startsWith("Inconclusive");
  }

  private static String answerOf(Gate gate) {
    return ComparisonReport.of(gate.history(), Optional.of(gate)).answers().get(0).text();
  }

  private static Gate gate(Results base, Results next) {
    return Gate.of(
        new History(List.of(RunSnapshot.of("base", base), RunSnapshot.of("new", next))), 5);
  }

  /** The first of its cells takes {@code factor} times as long. */
  private static Results noisy(Random random, int rounds, double spread, double factor) {
    return SampleRuns.run(
        Mode.BENCHMARK,
        rounds,
        IntStream.range(0, CELLS)
            .mapToObj(
                cell ->
                    SampleRuns.read(
                        "store" + cell,
                        DoubleStream.generate(
                                () ->
                                    (cell == 0 ? factor : 1)
                                        * 100
                                        * Math.exp(spread * random.nextGaussian()))
                            .limit(rounds)
                            .toArray()))
            .toArray(CellResult[]::new));
  }
}
