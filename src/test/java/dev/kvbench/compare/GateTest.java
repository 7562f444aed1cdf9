package dev.kvbench.compare;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import com.google.common.collect.Iterables;
import dev.kvbench.comparison.Check;
import dev.kvbench.imports.JmhFiles;
import dev.kvbench.question.gate.GateAnalysis;
import dev.kvbench.question.gate.GateAnswer;
import dev.kvbench.report.ComparisonReport;
import dev.kvbench.report.render.HtmlReport;
import dev.kvbench.report.render.TerminalReport;
import dev.kvbench.result.CellResult;
import dev.kvbench.result.Outcome;
import dev.kvbench.result.Results;
import dev.kvbench.result.SampleRuns;
import dev.kvbench.spec.Cell;
import dev.kvbench.spec.Metric;
import dev.kvbench.spec.Mode;
import dev.kvbench.spec.Operation;
import dev.kvbench.spec.Question;
import dev.kvbench.stats.Difference;
import dev.kvbench.stats.Verdict;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class GateTest {
  private static final int CELLS = 10;

  @Test
  void equalRunsPassAndOneCellThatIsAFifthSlowerFails() {
    int falseAlarms = 0;
    int caught = 0;
    for (int seed = 0; seed < 200; seed++) {
      Random random = new Random(seed);
      Results base = noisy(random, 5, 0.03, 1);
      falseAlarms += gate(base, noisy(random, 5, 0.03, 1)).verdict() == Verdict.FAILED ? 1 : 0;
      caught += gate(base, noisy(random, 5, 0.03, 1.2)).verdict() == Verdict.FAILED ? 1 : 0;
    }

    assertThat(falseAlarms).isLessThanOrEqualTo(5);
    assertThat(caught).isGreaterThanOrEqualTo(196);
  }

  /** The base never varies, so both estimators give the same interval: that of the other side. */
  @ParameterizedTest
  @CsvSource({
    "1.02, 1.01, PASSED, EQUIVALENT, false",
    "1.04, 1.02, INCONCLUSIVE, WORSE, false",
    "1.06, 1.05, INCONCLUSIVE, WORSE, false",
    "1.06, 1.09, INCONCLUSIVE, INCONCLUSIVE, false",
    "1.07, 1.03, FAILED, WORSE, false",
    "1.10, 1.02, FAILED, WORSE, true",
    "0.80, 1.10, PASSED, BETTER, false"
  })
  void bothGatesGiveTheSameVerdictForTheSameInterval(
      double ratio, double margin, Verdict verdict, Difference difference, boolean beyond) {
    // Student's t for these five logs gives 1.963 steps.
    double step = Math.log(margin) / 1.96324;
    CellResult old = SampleRuns.read("old", 100, 100, 100, 100, 100);
    double[] times =
        IntStream.rangeClosed(-2, 2)
            .mapToDouble(steps -> 100 * ratio * Math.exp(steps * step))
            .toArray();
    Question.Gate question = new Question.Gate("old", 5, true);

    GateAnswer paired =
        new GateAnalysis()
            .answer(
                question,
                SampleRuns.asking(
                    SampleRuns.run(Mode.BENCHMARK, 5, old, SampleRuns.read("new", times)),
                    question,
                    List.of()));
    GateAnswer unpaired =
        gate(
            SampleRuns.run(Mode.BENCHMARK, 5, old),
            SampleRuns.run(Mode.BENCHMARK, 5, SampleRuns.read("old", times)));

    assertThat(List.of(paired, unpaired))
        .allSatisfy(
            answer -> {
              Check check = Iterables.getOnlyElement(answer.gate().checks());
              assertThat(check.change().orElseThrow().cost().high())
                  .isCloseTo(ratio * margin, within(1e-4));
              assertThat(answer.verdict()).isEqualTo(verdict);
              assertThat(check.difference()).isEqualTo(difference);
              assertThat(check.beyondThreshold()).isEqualTo(beyond);
            });
  }

  @Test
  void tooFewRoundsForTheNoiseAreInconclusiveAndOneIsRefused() {
    GateAnswer answer = gate(noisy(new Random(1), 3, 0.2, 1), noisy(new Random(2), 3, 0.2, 1.2));

    assertThat(answer.gate().checks())
        .hasSize(CELLS)
        .allMatch(check -> check.is(Verdict.INCONCLUSIVE));
    assertThat(answer.decided()).isFalse();
    assertThat(List.of(answer.exitCode(false), answer.exitCode(true))).containsExactly(0, 3);
    assertThatThrownBy(() -> gate(noisy(new Random(1), 1, 0, 1), noisy(new Random(1), 1, 0, 2)))
        .hasMessageContaining("too few rounds");
  }

  @Test
  void aLowerThroughputIsWorseInAnyUnitAndIsShownAsOneChange(@TempDir Path folder)
      throws IOException {
    Path fast =
        JmhFiles.json(
            folder.resolve("fast.json"),
            JmhFiles.result("a.B.c", "thrpt", "ops/ms", "", 99, 100, 101));
    Path slow =
        JmhFiles.json(
            folder.resolve("slow.json"),
            JmhFiles.result("a.B.c", "thrpt", "ops/s", "", 79_200, 80_000, 80_800));
    History history = new History(Snapshot.readAll(List.of(fast, slow), JmhFiles.KNOWN));

    GateAnswer answer = history.judge(Optional.of(5.0));

    assertThat(answer.verdict()).isEqualTo(Verdict.FAILED);
    assertThat(answer.gate().rowOf(answer.gate().checks().get(0)).ratio()).isEqualTo(0.8);
    assertThat(HtmlReport.render(ComparisonReport.of(history, answer)))
        .contains("+25.0%")
        .doesNotContain("-20.0%");
    assertThat(
            new History(Snapshot.readAll(List.of(slow, fast), JmhFiles.KNOWN))
                .judge(Optional.of(5.0))
                .verdict())
        .isEqualTo(Verdict.PASSED);
  }

  @Test
  void aSizeThatNeverVariesIsCalledOnlyIfItChanged() {
    Results base = SampleRuns.run(Mode.BENCHMARK, 2, SampleRuns.write("a", 5, 1, 4_096));

    assertThat(gate(base, base).gate().checks())
        .hasSize(2)
        .allMatch(check -> check.difference() == Difference.EQUIVALENT);
    assertThat(
            gate(base, SampleRuns.run(Mode.BENCHMARK, 2, SampleRuns.write("a", 5, 1, 8_192)))
                .gate()
                .checks())
        .filteredOn(check -> check.is(Verdict.FAILED))
        .extracting(check -> check.pair().base().metric())
        .containsExactly(Metric.DISK);
  }

  @Test
  void aCellThatNowFailsFailsTheGateAndOneSidedCellsAreListed() {
    CellResult failed =
        SampleRuns.rounds(
            SampleRuns.cell("a", Operation.READ_KEY), Stream.of(new Outcome.Failed("it crashed")));
    History history =
        history(
            SampleRuns.run(
                Mode.BENCHMARK, 2, SampleRuns.read("a", 1, 2), SampleRuns.read("gone", 1, 2)),
            SampleRuns.run(Mode.BENCHMARK, 2, failed, SampleRuns.read("added", 1, 2)));

    GateAnswer answer = history.judge(Optional.of(5.0));

    assertThat(answer.exitCode(false)).isEqualTo(1);
    assertThat(TerminalReport.render(ComparisonReport.of(history, answer)))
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

    assertThat(gate(base, base).verdict()).isEqualTo(Verdict.PASSED);
    for (Results next :
        List.of(
            SampleRuns.run(Mode.BENCHMARK, 2, same),
            SampleRuns.run(
                Mode.BENCHMARK,
                2,
                same,
                SampleRuns.rounds(other, Stream.of(new Outcome.Unsupported("no build")))),
            SampleRuns.run(Mode.BENCHMARK, 2, same, SampleRuns.rounds(other, Stream.of())))) {
      assertThat(gate(base, next).gate().checks())
          .filteredOn(check -> check.is(Verdict.FAILED))
          .singleElement()
          .matches(check -> check.pair().missing() && check.pair().base().storeId().equals("b"));
    }
  }

  @Test
  void anUnfinishedNewRunFailsAndAnUnfinishedBaseIsInconclusive() {
    Results whole = SampleRuns.run(Mode.BENCHMARK, 3, SampleRuns.read("a", 100, 100, 100));
    Results stopped = SampleRuns.run(Mode.BENCHMARK, 3, SampleRuns.read("a", 100, 100));

    assertThat(gate(whole, stopped))
        .extracting(GateAnswer::verdict, GateAnswer::obstacle)
        .containsExactly(Verdict.FAILED, Optional.of(GateAnswer.Obstacle.NEW_UNFINISHED));
    assertThat(gate(stopped, whole))
        .extracting(GateAnswer::verdict, GateAnswer::obstacle)
        .containsExactly(Verdict.INCONCLUSIVE, Optional.of(GateAnswer.Obstacle.BASE_UNFINISHED));
  }

  @Test
  void aNoisyFigurePassesIfItsWholeIntervalIsWithinTheLimit() {
    Results base = SampleRuns.run(Mode.BENCHMARK, 3, SampleRuns.read("a", 90, 100, 110));

    assertThat(
            gate(base, SampleRuns.run(Mode.BENCHMARK, 3, SampleRuns.read("a", 45, 50, 55)))
                .verdict())
        .isEqualTo(Verdict.PASSED);
    assertThat(gate(base, base).verdict()).isEqualTo(Verdict.INCONCLUSIVE);
  }

  private static GateAnswer gate(Results base, Results next) {
    return history(base, next).judge(Optional.of(5.0));
  }

  private static History history(Results base, Results next) {
    return new History(List.of(Snapshot.of("base", base), Snapshot.of("new", next)));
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
