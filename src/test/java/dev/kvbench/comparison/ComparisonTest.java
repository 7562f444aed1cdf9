package dev.kvbench.comparison;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kvbench.result.CellResult;
import dev.kvbench.result.Results;
import dev.kvbench.result.SampleRuns;
import dev.kvbench.spec.Cell;
import dev.kvbench.spec.Metric;
import dev.kvbench.spec.Mode;
import dev.kvbench.spec.Operation;
import dev.kvbench.spec.Question;
import dev.kvbench.spec.Slice;
import dev.kvbench.stats.Change;
import dev.kvbench.stats.Estimate;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Simulated charts of stores, and of the effects of a setting. */
class ComparisonTest {
  private static final int CHARTS = 300;

  private final Random random = new Random(1);

  @Test
  void intervalsAgainstTheLeaderAreNarrowerThanThoseOfAllPairs() {
    Comparison<CellResult> chart =
        chartOf(
            IntStream.range(0, 19)
                .mapToObj(store -> noisy("s" + store, 100 + 10 * store, 0.05, 6))
                .toList());

    assertThat(chart.followers())
        .hasSize(18)
        .allSatisfy(
            store ->
                assertThat(
                        chart.changeOf(store).halfWidth()
                            / chart.between(store, chart.referenceOf(store)).halfWidth())
                    .isBetween(0.6, 0.8));
  }

  /** The others are only a little slower, which is when the fastest is most easily passed. */
  @Test
  void theTrulyFastestStoreIsSeldomCalledBehind() {
    long wrong =
        IntStream.range(0, CHARTS)
            .mapToObj(
                any ->
                    chartOf(
                        IntStream.range(0, 11)
                            .mapToObj(store -> noisy("s" + store, store == 0 ? 100 : 100.1, 0.1, 5))
                            .toList()))
            .filter(chart -> !chart.unbeaten().contains(chart.entries().get(0)))
            .count();

    assertThat(wrong).isLessThanOrEqualTo(CHARTS / 20);
  }

  @Test
  void aNoisyStoreThatIsFarBehindIsNoPossibleWinner() {
    long spared =
        IntStream.range(0, CHARTS)
            .mapToObj(
                any ->
                    chartOf(
                        IntStream.range(0, 16)
                            .mapToObj(
                                store ->
                                    store == 0
                                        ? noisy("slow", 4_900, 0.6, 3)
                                        : noisy("s" + store, 100.0 * store, 0.05, 3))
                            .toList()))
            .filter(chart -> chart.unbeaten().contains(chart.entries().get(0)))
            .count();

    assertThat(spared).isLessThanOrEqualTo(CHARTS / 4);
  }

  @Test
  void aSettingWithNoEffectSeldomShowsOneInAnyStore() {
    long claimed =
        IntStream.range(0, CHARTS)
            .filter(
                any ->
                    Effect.among(
                            IntStream.range(0, 13)
                                .boxed()
                                .flatMap(
                                    store ->
                                        Stream.of("1", "2")
                                            .map(
                                                value ->
                                                    SampleRuns.read(
                                                        SampleRuns.cell(
                                                                "s" + store, Operation.READ_SEQ)
                                                            .withOptions(Map.of("x", value)),
                                                        times(100, 0.1, 5))))
                                .toList(),
                            Slice.WHOLE,
                            Metric.TIME,
                            Change.ALPHA)
                        .stream()
                        .anyMatch(effect -> effect.difference().isClear()))
            .count();

    assertThat(claimed).isBetween(1L, CHARTS * 7L / 100);
  }

  /** All cells of a round are slowed alike on the new side, as by a JVM that compiled badly. */
  @Test
  void theMeanOverCellsCountsARoundAsOneSample() {
    long missed =
        IntStream.range(0, 3 * CHARTS)
            .filter(
                any -> {
                  double[] ofRound = times(1, 0.05, 5);
                  CellResult[] cells =
                      IntStream.rangeClosed(1, 6)
                          .boxed()
                          .flatMap(
                              size ->
                                  Stream.of("old", "new")
                                      .map(
                                          store -> {
                                            Cell cell = SampleRuns.cell(store, Operation.READ_KEY);
                                            double[] own = times(100, 0.03, 5);
                                            Arrays.setAll(
                                                own,
                                                round ->
                                                    own[round]
                                                        * (store.equals("new")
                                                            ? ofRound[round]
                                                            : 1));
                                            return SampleRuns.read(
                                                cell.withData(
                                                    cell.data().withEntries(1_000L * size)),
                                                own);
                                          }))
                          .toArray(CellResult[]::new);
                  Results run =
                      SampleRuns.asking(
                          SampleRuns.run(Mode.BENCHMARK, 5, cells),
                          new Question.Gate("old", 5, true),
                          List.of());
                  Estimate mean =
                      Gate.withinRun(run, 5).means().get(0).change().orElseThrow().cost();
                  return mean.low() > 1 || mean.high() < 1;
                })
            .count();

    assertThat(missed / (3.0 * CHARTS)).isBetween(0.03, 0.07);
  }

  private static Comparison<CellResult> chartOf(List<CellResult> stores) {
    return new Rivals(Comparison.Axis.STORE, stores).by(Slice.WHOLE, Metric.TIME, Change.ALPHA);
  }

  private CellResult noisy(String store, double nanos, double noise, int rounds) {
    return SampleRuns.read(store, times(nanos, noise, rounds));
  }

  private double[] times(double nanos, double noise, int rounds) {
    return DoubleStream.generate(() -> nanos * Math.exp(noise * random.nextGaussian()))
        .limit(rounds)
        .toArray();
  }
}
