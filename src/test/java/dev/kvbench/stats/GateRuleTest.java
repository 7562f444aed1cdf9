package dev.kvbench.stats;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Gates at 5% that look at their rounds after each, up to 15, with 4% of noise in a ratio. */
class GateRuleTest {

  private static final int GATES = 400;

  @ParameterizedTest
  @CsvSource({
    "1.00, REGRESSED, 0, 4",
    "1.00, PASSED, 360, 400",
    "1.10, REGRESSED, 396, 400",
    "1.05, PASSED, 0, 20"
  })
  void itErrsNoMoreOftenThanItMay(double truth, GateRule.Verdict verdict, int least, int most) {
    assertThat(
            IntStream.range(0, GATES)
                .filter(seed -> gate(new Random(seed), truth) == verdict)
                .count())
        .isBetween((long) least, (long) most);
  }

  @Test
  void oneRoundDecidesNothing() {
    Rounds base = new Rounds(new TreeMap<>(Map.of(1, 1.0)));

    GateRule.Judgement judgement =
        new GateRule(0.05, 0.05, 1).judge(List.of(base, base.times(9))).get(0);

    assertThat(judgement.verdict()).isEqualTo(GateRule.Verdict.INCONCLUSIVE);
    assertThat(judgement.smallestDetectable()).isInfinite();
  }

  private static GateRule.Verdict gate(Random random, double truth) {
    Rounds base = new Rounds(new TreeMap<>());
    Rounds next = new Rounds(new TreeMap<>());
    for (int round = 1; ; round++) {
      double machine = Math.exp(0.2 * random.nextGaussian());
      base.byRound().put(round, machine);
      next.byRound().put(round, machine * truth * Math.exp(0.04 * random.nextGaussian()));
      if (round >= StoppingRule.FEWEST_ROUNDS) {
        GateRule.Judgement now =
            new GateRule(0.05, StoppingRule.REPORTED_ALPHA, 1).judge(List.of(base, next)).get(0);
        if (round == 15 || now.progress(0.01).state() != StoppingRule.State.OPEN) {
          return now.verdict();
        }
      }
    }
  }
}
