package dev.kvbench.engine.traffic;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.kvbench.diagnosis.SlowCause;
import dev.kvbench.result.Outcome;
import dev.kvbench.result.SampleRuns;
import dev.kvbench.spec.Cause;
import dev.kvbench.spec.Cell;
import dev.kvbench.spec.Metric;
import dev.kvbench.spec.Slice;
import dev.kvbench.spec.Turn;
import dev.kvbench.study.Cells;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** One second of lookups on a real store, with one delay of a tenth of that. */
class UndisturbedTest {

  private static final Cell PACED = cellOf("rate = 2000");

  @TempDir Path folder;

  @Test
  void theMachinesDelayIsTakenOffTheCallAndAllThatQueuedBehindIt() throws IOException {
    Outcome.Measured round = run(PACED, Cause.MACHINE, List.of());

    assertThat(round.figure(Metric.P99).orElseThrow()).isCloseTo(90e6, withinPercentage(2));
    assertThat(round.undisturbed(Metric.MAX).orElseThrow()).isLessThan(50_000);
    assertThat(round.figure(Metric.DISTURBED).orElseThrow()).isCloseTo(0.1, withinPercentage(2));
    assertThat(SlowCause.of(SampleRuns.rounds(PACED, Stream.of(round)))).contains(Cause.MACHINE);
  }

  @ParameterizedTest
  @EnumSource(names = {"GC", "STALL", "IO", "SATURATION"})
  void aDelayByTheStoreStaysAndIsNamed(Cause cause) throws IOException {
    Outcome.Measured round = run(PACED, cause, List.of());

    assertThat(round.undisturbed(Metric.P99).orElseThrow()).isCloseTo(90e6, withinPercentage(2));
    assertThat(SlowCause.of(SampleRuns.rounds(PACED, Stream.of(round)))).contains(cause);
  }

  @Test
  void withoutARateTheThroughputIsOfTheTimeThatTheMachineLeft() throws IOException {
    Outcome.Measured round = run(cellOf("read = 100"), Cause.MACHINE, List.of());

    assertThat(round.figure(Metric.THROUGHPUT).orElseThrow())
        .isCloseTo(0.9 * round.undisturbed(Metric.THROUGHPUT).orElseThrow(), withinPercentage(0.5));
  }

  @Test
  void aBacklogCarriesOverToTheNextTurns() throws IOException {
    Outcome.Measured round = run(PACED, Cause.STALL, Collections.nCopies(25, new Turn(0, 40)));

    assertThat(round.figure(Metric.SAMPLES)).contains(2_000.0);
    assertThat(round.undisturbed(Metric.P99).orElseThrow()).isCloseTo(90e6, withinPercentage(2));
  }

  @Test
  void aPlatformThatCannotTellHasNoUndisturbedFigures() throws IOException {
    assertThat(Engines.run(PACED, folder, () -> new FakeClock(0)))
        .containsOnlyKeys(Slice.WHOLE)
        .allSatisfy((slice, figures) -> assertThat(figures).doesNotContainKey(Metric.DISTURBED));
  }

  private Outcome.Measured run(Cell cell, Cause cause, List<Turn> turns) throws IOException {
    return Engines.measure(cell, folder, () -> new DelayedClock(cause), turns);
  }

  private static Cell cellOf(String settings) {
    return Cells.lasting(1, Cells.traffic("mvstore", "readKey", 100, settings));
  }
}
