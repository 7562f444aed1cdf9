package dev.kvbench.stats;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import com.google.common.primitives.Doubles;
import java.util.List;
import java.util.Random;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PairedTest {
  private static final int CHARTS = 600;

  @Test
  void twoRivalsGetThePairedTInterval() {
    Estimate ratio = Paired.of(rounds(100, 200, 300), rounds(100, 400, 1_200), 0.05).cost();

    // The logs have a standard deviation of ln 2, and t(0.975, 2) is 4.30265.
    assertThat(ratio.value()).isCloseTo(2, within(1e-9));
    assertThat(ratio.high())
        .isCloseTo(2 * Math.exp(4.30265 * Math.log(2) / Math.sqrt(3)), withinPercentage(0.01));
  }

  @Test
  void aPairThatHappensToAgreeTakesSomeOfItsRivalsSpread() {
    Paired paired =
        new Paired(
            List.of(
                rounds(100, 101, 99),
                rounds(102, 103.1, 101),
                rounds(100, 120, 90),
                rounds(130, 100, 110),
                rounds(90, 100, 125)));

    assertThat(paired.change(1, 0, 0.05).halfWidth())
        .isGreaterThan(
            10 * Paired.of(rounds(100, 101, 99), rounds(102, 103.1, 101), 0.05).halfWidth());
  }

  @Test
  void oneErraticRivalLeavesTheOthersIntervalsNarrow() {
    Paired paired =
        new Paired(
            List.of(
                rounds(100, 101, 99, 100),
                rounds(121, 120, 120, 119),
                rounds(140, 139, 141, 141),
                rounds(160, 162, 161, 159),
                rounds(179, 180, 182, 180),
                rounds(1_500, 200, 700, 210)));

    assertThat(paired.change(1, 0, 0.01).halfWidth()).isLessThan(0.04);
    assertThat(paired.change(5, 0, 0.01).difference()).isEqualTo(Difference.INCONCLUSIVE);
  }

  @Test
  void sizesThatNeverVaryStayExactBesideOthersThatDo() {
    Paired paired =
        new Paired(List.of(rounds(100, 100, 100), rounds(110, 110, 110), rounds(100, 200, 400)));

    assertThat(paired.change(1, 0, 0.05).halfWidth()).isCloseTo(0, within(1e-9));
    assertThat(paired.change(2, 0, 0.05).difference()).isEqualTo(Difference.INCONCLUSIVE);
  }

  /**
   * The log of each rival's noise has the spread {@code variety}, and the first's is also
   * multiplied. In some charts, every second rival shares a further noise.
   */
  @ParameterizedTest
  @CsvSource({
    "2, 5, 0, 1, 0",
    "3, 3, 0, 1, 0",
    "7, 5, 0, 1, 0",
    "3, 5, 0.5, 1, 0",
    "7, 5, 0.5, 1, 0",
    "19, 6, 0.5, 1, 0",
    "19, 3, 1, 1, 0",
    "4, 10, 0, 3, 0",
    "10, 4, 0, 20, 0",
    "8, 5, 0, 1, 3"
  })
  void allIntervalsOfAChartHoldTogetherHoweverItsRivalsDifferInNoise(
      int rivals, int rounds, double variety, double noisier, double shared) {
    Random random = new Random(1);
    double alpha = Change.alphaOfEach(Change.ALPHA, rivals * (rivals - 1L) / 2);
    int missed = 0;
    for (int chart = 0; chart < CHARTS; chart++) {
      double[] machine = DoubleStream.generate(random::nextGaussian).limit(rounds).toArray();
      double[] half = DoubleStream.generate(random::nextGaussian).limit(rounds).toArray();
      Paired paired =
          new Paired(
              IntStream.range(0, rivals)
                  .mapToObj(
                      rival -> {
                        double noise =
                            Math.exp(variety * random.nextGaussian()) * (rival == 0 ? noisier : 1);
                        return rounds(
                            IntStream.range(0, rounds)
                                .mapToDouble(
                                    round ->
                                        Math.exp(
                                            0.2 * machine[round]
                                                + 0.05
                                                    * (noise * random.nextGaussian()
                                                        + rival % 2 * shared * half[round])))
                                .toArray());
                      })
                  .toList());
      missed +=
          IntStream.range(0, rivals)
                  .anyMatch(
                      one ->
                          IntStream.range(0, one)
                              .mapToObj(other -> paired.change(one, other, alpha).cost())
                              .anyMatch(cost -> cost.low() > 1 || cost.high() < 1))
              ? 1
              : 0;
    }

    assertThat((double) missed / CHARTS).isBetween(0.005, 0.07);
  }

  static Rounds rounds(double... values) {
    return Rounds.of(Doubles.asList(values));
  }
}
