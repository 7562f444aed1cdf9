package dev.kvbench.stats;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.function.Function;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Simulated gates at 5%. */
class GateRuleTest {
  private static final int GATES = 400;
  private static final GateRule RULE = new GateRule(0.05, 1);

  /** They look at their rounds after each, up to 15. */
  @ParameterizedTest
  @CsvSource({
    "1.00, 0.04, FAILED, 0, 2",
    "1.00, 0.04, PASSED, 360, 400",
    "1.03, 0.02, FAILED, 0, 20",
    "1.03, 0.04, FAILED, 0, 20",
    "1.03, 0.08, FAILED, 0, 20",
    "1.10, 0.04, FAILED, 396, 400",
    "1.05, 0.04, PASSED, 0, 20"
  })
  void oneThatAddsRoundsErrsNoMoreOftenThanItMay(
      double truth, double noise, Verdict verdict, long least, long most) {
    assertThat(count(verdict, random -> addingRounds(random, truth, noise))).isBetween(least, most);
  }

  @ParameterizedTest
  @CsvSource({
    "1.03, 0.02, 0, 20",
    "1.03, 0.04, 0, 20",
    "1.03, 0.08, 0, 20",
    "1.10, 0.02, 392, 400",
    "1.10, 0.04, 310, 400"
  })
  void soDoesOneOfFiveRounds(double truth, double noise, long least, long most) {
    assertThat(
            count(
                Verdict.FAILED,
                random ->
                    RULE.judge(
                        changeOf(
                            DoubleStream.generate(
                                    () -> truth * Math.exp(noise * random.nextGaussian()))
                                .limit(5)
                                .boxed()
                                .toList(),
                            Change.ALPHA))))
        .isBetween(least, most);
  }

  @Test
  void oneRoundDecidesNothing() {
    Change change = changeOf(List.of(9.0), Change.ALPHA);

    assertThat(RULE.judge(change)).isEqualTo(Verdict.INCONCLUSIVE);
    assertThat(RULE.smallestDetectable(change)).isInfinite();
  }

  private static long count(Verdict verdict, Function<Random, Verdict> gate) {
    Random random = new Random(1);
    return IntStream.range(0, GATES).filter(any -> gate.apply(random) == verdict).count();
  }

  private static Verdict addingRounds(Random random, double truth, double noise) {
    List<Double> ratios = new ArrayList<>();
    while (true) {
      ratios.add(truth * Math.exp(noise * random.nextGaussian()));
      int rounds = ratios.size();
      if (rounds >= StoppingRule.FEWEST_ROUNDS) {
        Change change = changeOf(ratios, StoppingRule.REPORTED_ALPHA);
        if (rounds == 15
            || new StoppingRule(0.01).judge(change, rounds, RULE.isSettled(change, rounds)).state()
                != StoppingRule.State.OPEN) {
          return RULE.judge(change);
        }
      }
    }
  }

  private static Change changeOf(List<Double> ratios, double alpha) {
    return Paired.of(Rounds.of(Collections.nCopies(ratios.size(), 1.0)), Rounds.of(ratios), alpha);
  }
}
