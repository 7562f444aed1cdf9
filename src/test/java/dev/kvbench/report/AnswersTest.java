package dev.kvbench.report;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kvbench.result.CellResult;
import dev.kvbench.result.Results;
import dev.kvbench.result.SampleRuns;
import dev.kvbench.result.StudyFacts;
import dev.kvbench.spec.Cell;
import dev.kvbench.spec.Metric;
import dev.kvbench.spec.Mode;
import dev.kvbench.spec.Operation;
import java.util.List;
import java.util.Map;
import java.util.stream.DoubleStream;
import org.junit.jupiter.api.Test;

class AnswersTest {

  @Test
  void severalRoundsGiveTheMargin() {
    assertThat(
            answers(
                Mode.BENCHMARK,
                3,
                load("a", 52_000, 200, 201, 199),
                load("b", 208_000, 100, 100, 100)))
        .satisfiesExactly(
            size ->
                assertThat(size)
                    .startsWith("a was smallest on disk: 50.8 KiB for 1,000 rows, or 0.5"),
            time ->
                assertThat(time)
                    .startsWith("write: b was 2.00× faster than a")
                    .contains("The lowest time was 100 ns"));
  }

  @Test
  void oneRoundNamesTheRunnersUpAndClaimsNoWin() {
    assertThat(
            answers(
                    Mode.BENCHMARK,
                    1,
                    load("a", 1, 400),
                    load("b", 2, 100),
                    load("c", 3, 300),
                    load("d", 4, 200))
                .get(1))
        .contains("confirms no lead", "b (100 ns), then d (200 ns), then c (300 ns). To")
        .doesNotContain("faster");
  }

  @Test
  void aSmoketestHasNoAnswer() {
    assertThat(answers(Mode.SMOKETEST, 1, load("a", 1, 200), load("b", 2, 100))).isEmpty();
  }

  private static CellResult load(String store, double disk, double... nanos) {
    return SampleRuns.rounds(
        Cell.bulk(
            StudyFacts.DATA,
            store,
            Operation.WRITE,
            SampleRuns.cell(store, Operation.WRITE).data(),
            Map.of()),
        DoubleStream.of(nanos)
            .mapToObj(
                time ->
                    SampleRuns.measured(
                        Map.of(
                            Metric.TIME,
                            List.of(1_000 * time),
                            Metric.SETTLE,
                            List.of(0.0),
                            Metric.DISK,
                            List.of(disk)))));
  }

  private static List<String> answers(Mode mode, int rounds, CellResult... cells) {
    Results run = SampleRuns.run(mode, rounds, cells);
    StudyFacts study = new StudyFacts(StudyFacts.DATA, "Which?", "", false, List.of(), 0, "", "");
    return new Report(SampleRuns.withStudy(run, study)).answers();
  }
}
