package dev.kvbench.engine;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kvbench.spec.Iterations;
import dev.kvbench.spec.Metric;
import dev.kvbench.spec.Traffic;
import dev.kvbench.study.Cells;
import java.io.IOException;
import java.util.Map;
import java.util.function.LongUnaryOperator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** On a clock that only the steps move. Each step takes one window. */
class WarmupTest {
  private static final Iterations ITERATIONS = new Iterations(2, 1, 1_000, 8_000);
  private static final long WINDOW = 250_000_000;

  private long now;
  private long compiling;
  private long growsUntil;

  @Test
  void steadyWorkGetsTheFloor() throws IOException {
    assertThat(warm(window -> 1_000, 0)).isEqualTo(took(2, true));
  }

  @Test
  void workThatSpeedsUpIsWarmedUntilTwoWindowsAgree() throws IOException {
    assertThat(warm(window -> 100L << Math.min(window, 4), 0)).isEqualTo(took(6, true));
  }

  @Test
  void aSteadyPaceIsNotEnoughWhileTheJitIsBusy() throws IOException {
    assertThat(warm(window -> 1_000, 5)).isEqualTo(took(6, true));
  }

  @Test
  void aSteadyPaceIsNotEnoughWhileMemoryGrows() throws IOException {
    growsUntil = 7 * WINDOW;
    assertThat(warm(window -> 1_000, 0)).isEqualTo(took(8, true));
  }

  @Test
  void workThatNeverSteadiesEndsAtTheCapAndSaysSo() throws IOException {
    assertThat(warm(window -> 1_000 + 100 * (window % 2), 0)).isEqualTo(took(32, false));
  }

  /** The second call has only what the first left of the time for all turns. */
  @ParameterizedTest
  @CsvSource({"0, 1, true, 2", "7, 8, true, 9", "999, 128, false, 129"})
  void rewarmingGoesOnWhileMemoryGrows(long growing, int first, boolean steady, int both)
      throws IOException {
    growsUntil = growing * WINDOW;
    Warmup warmup = warmup();
    Warmup.Step step = () -> new Warmup.Timed(1 + pass(0), WINDOW);

    assertThat(warmup.rewarm(ITERATIONS, 20, step)).isEqualTo(steady);
    assertThat(now).isEqualTo(first * WINDOW);
    assertThat(warmup.rewarm(ITERATIONS, 20, step)).isEqualTo(steady);
    assertThat(now).isEqualTo(both * WINDOW);
  }

  /** The JIT is judged over two steps. */
  @ParameterizedTest
  @CsvSource({
    "2, 0, 8, true",
    "0.5, 0, 2, true",
    "0.5, 9, 12, true",
    "2, 9, 12, true",
    "2, 99, 32, false"
  })
  void trafficGetsItsLeastTimeAndThenWaitsForTheJitAlone(
      double least, int busyWindows, int windows, boolean steady) throws IOException {
    growsUntil = Long.MAX_VALUE;
    Traffic traffic =
        Cells.trafficOf(Cells.traffic("a", "update", 10, "batchSize = 1")).lasting(least, 1);
    assertThat(warmup().untilCompiled(traffic, () -> pass(busyWindows)))
        .isEqualTo(took(windows, steady));
  }

  private Map<Metric, Double> warm(LongUnaryOperator entriesInWindow, int busyWindows)
      throws IOException {
    return warmup()
        .run(
            ITERATIONS,
            () -> new Warmup.Timed(entriesInWindow.applyAsLong(pass(busyWindows)), WINDOW));
  }

  private Warmup warmup() {
    return new Warmup(() -> now, () -> compiling, () -> Math.min(now, growsUntil) / 10);
  }

  /** Lets a window pass, and returns its number. */
  private long pass(int busyWindows) {
    long window = now / WINDOW;
    now += WINDOW;
    compiling += window < busyWindows ? WINDOW / 2 : 0;
    return window;
  }

  private static Map<Metric, Double> took(int windows, boolean steady) {
    return Map.of(Metric.WARMUP, (double) windows * WINDOW, Metric.STEADY, steady ? 1.0 : 0.0);
  }
}
