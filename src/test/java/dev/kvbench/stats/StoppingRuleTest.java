package dev.kvbench.stats;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class StoppingRuleTest {
  private static final StoppingRule RULE = new StoppingRule(0.05);
  private static final int RUNS = 1_000;

  @Test
  void aRivalThatIsClearlyBehindIsSettledAndACloseOneIsOpen() {
    Rounds leader = PairedTest.rounds(100, 104, 96, 100, 98);

    assertThat(judge(leader, PairedTest.rounds(900, 1_000, 950, 1_150, 1_000)).state())
        .isEqualTo(StoppingRule.State.SETTLED);
    assertThat(judge(leader, PairedTest.rounds(104, 98, 103, 100, 104)))
        .matches(close -> close.state() == StoppingRule.State.OPEN && close.roundsLacking() > 0);
  }

  @Test
  void noRatioIsAnsweredInFewerThanFiveRounds() {
    Rounds four = PairedTest.rounds(100, 100.1, 100, 100);
    Rounds five = PairedTest.rounds(100, 100.1, 100, 100, 100);

    assertThat(judge(four, four))
        .isEqualTo(new StoppingRule.Progress(StoppingRule.State.OPEN, 0, 1));
    assertThat(judge(five, five))
        .isEqualTo(new StoppingRule.Progress(StoppingRule.State.NARROW, 0, 0));
  }

  @ParameterizedTest
  @CsvSource({"1, 0.03", "1, 0.05", "1, 0.12", "1, 0.08", "1.1, 0.08", "1.25, 0.08", "1.5, 0.15"})
  void theIntervalAtTheStopHoldsTheTrueRatioNineteenTimesInTwenty(double truth, double spread) {
    Random random = new Random(1);
    int missed = 0;
    for (int run = 0; run < RUNS; run++) {
      List<Rounds> pair = List.of(PairedTest.rounds(), PairedTest.rounds());
      for (int round = 1;
          round <= StoppingRule.FEWEST_ROUNDS
              || judge(pair.get(1), pair.get(0)).state() == StoppingRule.State.OPEN;
          round++) {
        pair.get(0).byRound().put(round, truth * Math.exp(spread * random.nextGaussian()));
        pair.get(1).byRound().put(round, 1.0);
      }
      Estimate.Interval reported =
          Paired.of(pair.get(1), pair.get(0), StoppingRule.REPORTED_ALPHA)
              .cost()
              .interval()
              .orElseThrow();
      missed += reported.low() > truth || reported.high() < truth ? 1 : 0;
    }

    assertThat((double) missed / RUNS).isBetween(0.005, 0.05);
  }

  private static StoppingRule.Progress judge(Rounds leader, Rounds other) {
    return RULE.behindLeader(
        Paired.of(leader, other, StoppingRule.REPORTED_ALPHA), leader.count(), 1);
  }
}
