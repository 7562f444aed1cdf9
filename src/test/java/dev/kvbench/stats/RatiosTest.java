package dev.kvbench.stats;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RatiosTest {
  private static final int RUNS = 1_000;

  @Test
  void twoRivalsGetThePairedTInterval() {
    Estimate ratio =
        new Ratios(List.of(rounds(100, 400, 1_200), rounds(100, 200, 300)), 0.05).of(0, 1).ratio();

    // The logs have a standard deviation of ln 2, and t(0.975, 2) is 4.30265.
    assertThat(ratio.value()).isCloseTo(2, within(1e-9));
    assertThat(ratio.interval().orElseThrow().high())
        .isCloseTo(2 * Math.exp(4.30265 * Math.log(2) / Math.sqrt(3)), withinPercentage(0.01));
  }

  @Test
  void aPairThatHappensToAgreeTakesSomeOfItsRivalsSpread() {
    Ratios ratios =
        new Ratios(
            List.of(rounds(100, 100, 100), rounds(110, 110, 110), rounds(100, 200, 400)), 0.05);

    assertThat(ratios.of(1, 0).verdict()).isEqualTo(Comparison.Verdict.INCONCLUSIVE);
  }

  @Test
  void oneErraticRivalLeavesTheOthersIntervalsNarrow() {
    Ratios ratios =
        new Ratios(
            List.of(
                rounds(100, 101, 99, 100),
                rounds(121, 120, 120, 119),
                rounds(140, 139, 141, 141),
                rounds(160, 162, 161, 159),
                rounds(179, 180, 182, 180),
                rounds(1_500, 200, 700, 210)),
            0.05);

    assertThat(ratios.of(1, 0).ratio().interval().orElseThrow().halfWidth()).isLessThan(0.03);
    assertThat(ratios.of(5, 0).verdict()).isEqualTo(Comparison.Verdict.INCONCLUSIVE);
  }

  /** The first rival's spread is a multiple of the others'. */
  @ParameterizedTest
  @CsvSource({"2, 5, 1", "3, 3, 1", "7, 5, 1", "11, 5, 1", "4, 10, 3", "11, 5, 3", "10, 4, 20"})
  void equalRivalsRarelyShowAnyDifference(int count, int rounds, double noisier) {
    Random random = new Random(1);
    int wrong = 0;
    for (int run = 0; run < RUNS; run++) {
      List<Rounds> rivals = new ArrayList<>();
      for (int rival = 0; rival < count; rival++) {
        double spread = 0.1 * (rival == 0 ? noisier : 1);
        rivals.add(
            rounds(
                DoubleStream.generate(() -> Math.exp(spread * random.nextGaussian()))
                    .limit(rounds)
                    .toArray()));
      }
      rivals.sort(Comparator.comparingDouble(rival -> rival.estimate().value()));
      Ratios ratios = new Ratios(rivals, Ratios.ALPHA);
      wrong +=
          IntStream.range(1, count)
                  .anyMatch(rival -> ratios.of(rival, 0).verdict() == Comparison.Verdict.SLOWER)
              ? 1
              : 0;
    }

    assertThat((double) wrong / RUNS).isBetween(0.01, 0.07);
  }

  static Rounds rounds(double... values) {
    SortedMap<Integer, Double> byRound = new TreeMap<>();
    DoubleStream.of(values).forEach(value -> byRound.put(byRound.size() + 1, value));
    return new Rounds(byRound);
  }
}
