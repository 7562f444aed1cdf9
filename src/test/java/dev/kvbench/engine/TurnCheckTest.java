package dev.kvbench.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TurnCheckTest {

  /** Each of ten turns has 800 steps of 0.1 ms, and one stall of 20 ms. */
  @ParameterizedTest
  @CsvSource({"false, 3, 0.2", "false, 400, 0", "true, 400, 0.2"})
  void aStallIsATimersIfItStartsTheTurnsOrStopsReads(boolean onlyReads, int place, double share) {
    TurnCheck check = new TurnCheck(onlyReads);
    long now = 0;
    for (int turn = 0; turn < 10; turn++) {
      check.startTurn(now);
      for (int step = 0; step <= 800; step++) {
        long nanos = step == place ? 20_000_000 : 100_000;
        check.step(now, nanos);
        now += nanos;
      }
      check.endTurn(now);
      now += 200_000_000;
    }

    assertThat(check.timerShare()).isCloseTo(share, within(1e-9));
  }
}
