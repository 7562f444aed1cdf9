package dev.kvbench.workload;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kvbench.model.Iterations;
import dev.kvbench.model.Metric;
import java.io.IOException;
import java.util.Map;
import java.util.function.LongUnaryOperator;
import org.junit.jupiter.api.Test;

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

  private Map<Metric, Double> warm(LongUnaryOperator entriesInWindow, int busyWindows)
      throws IOException {
    return new Warmup(() -> now, () -> compiling, () -> Math.min(now, growsUntil) / 10)
        .run(
            ITERATIONS,
            () -> {
              long window = now / WINDOW;
              now += WINDOW;
              compiling += window < busyWindows ? WINDOW / 2 : 0;
              return new Warmup.Timed(entriesInWindow.applyAsLong(window), WINDOW);
            });
  }

  private static Map<Metric, Double> took(int windows, boolean steady) {
    return Map.of(Metric.WARMUP, (double) windows * WINDOW, Metric.STEADY, steady ? 1.0 : 0.0);
  }
}
