package dev.kvbench.stats;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Maps;
import com.google.common.math.Stats;
import com.google.common.math.StatsAccumulator;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Scores candidates that were measured in heats, a few at a time. The machine's speed differs
 * between heats, so each log of a cost is fitted as its candidate's effect plus its heat's.
 */
public final class HeatScores<K> {

  private static final int PASSES = 200;

  private final K reference;
  private final List<Map<K, Double>> heats = new ArrayList<>();
  private Map<K, Double> effects = Map.of();

  /** Every heat must have the reference, or it is left out. */
  public HeatScores(K reference) {
    this.reference = reference;
  }

  public void add(Map<K, Double> costs) {
    if (costs.containsKey(reference)) {
      heats.add(new LinkedHashMap<>(Maps.transformValues(costs, Math::log)));
      fit();
    }
  }

  /** Its cost over the reference's; empty if it has no sample. */
  public Optional<Double> ratioOf(K candidate) {
    return Optional.ofNullable(effects.get(candidate))
        .map(effect -> Math.exp(effect - requireNonNull(effects.get(reference))));
  }

  public int samplesOf(K candidate) {
    return (int) heats.stream().filter(heat -> heat.containsKey(candidate)).count();
  }

  /** The standard deviation of the log of one sample; 0 while no sample is to spare. */
  public double noise() {
    int spare = heats.stream().mapToInt(Map::size).sum() - effects.size() - heats.size() + 1;
    double squares =
        heats.stream()
            .map(this::residualsOf)
            .mapToDouble(residuals -> residuals.populationVariance() * residuals.count())
            .sum();
    return heats.isEmpty() || spare < 1 ? 0 : Math.sqrt(squares / spare);
  }

  /** Least squares, by fitting the heats and the candidates in turn. */
  private void fit() {
    for (int pass = 0; pass < PASSES; pass++) {
      Map<K, StatsAccumulator> sums = new LinkedHashMap<>();
      for (Map<K, Double> heat : heats) {
        double level = residualsOf(heat).mean();
        heat.forEach(
            (candidate, log) ->
                sums.computeIfAbsent(candidate, any -> new StatsAccumulator()).add(log - level));
      }
      effects = new LinkedHashMap<>(Maps.transformValues(sums, StatsAccumulator::mean));
    }
  }

  /** A candidate that is new says nothing about its heat, unless all are. */
  private Stats residualsOf(Map<K, Double> heat) {
    return Stats.of(
        heat.entrySet().stream()
            .filter(one -> effects.isEmpty() || effects.containsKey(one.getKey()))
            .mapToDouble(one -> one.getValue() - effects.getOrDefault(one.getKey(), 0.0)));
  }
}
