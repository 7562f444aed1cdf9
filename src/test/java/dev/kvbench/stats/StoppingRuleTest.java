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
  void onlyNeighboursInTheRankingAreJudged() {
    List<StoppingRule.Ratio> ratios =
        RULE.judge(
            List.of(
                RatiosTest.rounds(900, 1_000, 950, 1_050, 1_000),
                RatiosTest.rounds(100, 104, 96, 100, 98),
                RatiosTest.rounds(104, 98, 103, 100, 104)));

    assertThat(ratios)
        .extracting(StoppingRule.Ratio::state)
        .containsExactly(StoppingRule.State.OPEN, StoppingRule.State.SETTLED);
    assertThat(ratios.get(0).roundsLacking()).isPositive();
  }

  @Test
  void noRatioIsAnsweredInFewerThanFiveRounds() {
    Rounds four = RatiosTest.rounds(100, 100.1, 100, 100);
    Rounds five = RatiosTest.rounds(100, 100.1, 100, 100, 100);

    assertThat(RULE.judge(List.of(four, four)))
        .containsExactly(new StoppingRule.Ratio(StoppingRule.State.OPEN, 0, 1));
    assertThat(RULE.judge(List.of(five, five)))
        .containsExactly(new StoppingRule.Ratio(StoppingRule.State.NARROW, 0, 0));
  }

  @ParameterizedTest
  @CsvSource({"1, 0.03", "1, 0.05", "1, 0.12", "1, 0.08", "1.1, 0.08", "1.25, 0.08", "1.5, 0.15"})
  void theIntervalAtTheStopHoldsTheTrueRatioNineteenTimesInTwenty(double truth, double spread) {
    Random random = new Random(1);
    int missed = 0;
    for (int run = 0; run < RUNS; run++) {
      List<Rounds> pair = List.of(RatiosTest.rounds(), RatiosTest.rounds());
      for (int round = 1;
          round <= StoppingRule.FEWEST_ROUNDS
              || RULE.judge(pair).get(0).state() == StoppingRule.State.OPEN;
          round++) {
        pair.get(0).byRound().put(round, truth * Math.exp(spread * random.nextGaussian()));
        pair.get(1).byRound().put(round, 1.0);
      }
      Estimate.Interval reported =
          new Ratios(pair, StoppingRule.REPORTED_ALPHA).of(0, 1).ratio().interval().orElseThrow();
      missed += reported.low() > truth || reported.high() < truth ? 1 : 0;
    }

    assertThat((double) missed / RUNS).isBetween(0.005, 0.05);
  }
}
