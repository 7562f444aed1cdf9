package dev.kvbench.question.tune;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.ImmutableMap;
import com.google.common.collect.Iterables;
import com.google.common.collect.Maps;
import dev.kvbench.plugins.TunableStores;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Races on made-up costs, with 4% of noise in a sample and 20% between heats. */
class TuningRaceTest {

  private static final List<String> DIGITS =
      IntStream.range(1, 10).mapToObj(String::valueOf).toList();
  private static final Map<String, List<String>> SPACE = ImmutableMap.of("x", DIGITS, "y", DIGITS);

  private int trials;

  @Test
  void itEndsWithinFivePercentOfTheBestOfAHundred() {
    long near =
        IntStream.range(0, 20)
            .filter(
                seed -> costOf(race(seed, 150, TuningRaceTest::costOf).ranking().get(0)) <= 1.05)
            .count();

    assertThat(near).isGreaterThanOrEqualTo(19);
  }

  @ParameterizedTest
  @ValueSource(ints = {2, 9, 30, 100})
  void itKeepsToItsTrials(int allowed) {
    race(1, allowed, TuningRaceTest::costOf);

    assertThat(trials).isBetween(allowed * 2 / 3, allowed);
  }

  @Test
  void aValueThatFailsIsNeverCombinedAndRanksLast() {
    TuningRace race = race(1, 100, one -> "7".equals(one.get("x")) ? Double.NaN : costOf(one));

    assertThat(race.ranking())
        .filteredOn(one -> "7".equals(one.get("x")))
        .containsExactly(Iterables.getLast(race.ranking()));
  }

  @Test
  void itEndsAtOnceIfTheDefaultsFail() {
    race(1, 100, one -> one.isEmpty() ? Double.NaN : 1);

    assertThat(trials).isEqualTo(8);
  }

  @Test
  void itsScoresLeaveOutTheDriftBetweenHeats() {
    // Those that are measured again were lucky at first, so the noise is somewhat overstated.
    assertThat(race(1, 150, one -> 1).scores().noise()).isBetween(0.035, 0.06);
  }

  private TuningRace race(int seed, int allowed, ToDoubleFunction<Map<String, String>> truth) {
    Random random = new Random(seed);
    TuningRace race = new TuningRace(SPACE, seed);
    trials = 0;
    for (List<Map<String, String>> heat = race.next(allowed);
        !heat.isEmpty();
        heat = race.next(allowed - trials)) {
      double machine = Math.exp(0.2 * random.nextGaussian());
      Map<Map<String, String>, Double> costs =
          Maps.toMap(
              Iterables.concat(heat, List.of(TuningRace.DEFAULTS)),
              one -> machine * truth.applyAsDouble(one) * Math.exp(0.04 * random.nextGaussian()));
      race.add(heat, Maps.filterValues(costs, Double::isFinite));
      trials += costs.size();
    }
    return race;
  }

  private static double costOf(Map<String, String> options) {
    return 1
        + TunableStores.percentOf(
                Long.parseLong(options.getOrDefault("x", "0")),
                Long.parseLong(options.getOrDefault("y", "0")))
            / 100.0;
  }
}
