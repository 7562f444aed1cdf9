package dev.kvbench.result;

import com.google.common.collect.Maps;
import java.util.ArrayList;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * A figure's value in each round. Rounds are the samples: iterations share a JVM and a data set, so
 * pooling them, as JMH's error does, understates the spread.
 */
public record Rounds(SortedMap<Integer, Double> byRound) {
  /** For each round that they all have, the geometric mean of several figures. */
  public static Rounds meanOf(List<Rounds> parts) {
    SortedMap<Integer, Double> means = new TreeMap<>();
    for (int round : parts.get(0).byRound.keySet()) {
      List<Double> values =
          parts.stream().flatMap(part -> Stream.ofNullable(part.byRound.get(round))).toList();
      if (values.size() == parts.size()) {
        means.put(round, Estimate.of(values).value());
      }
    }
    return new Rounds(means);
  }

  public Estimate estimate() {
    return Estimate.of(byRound.values());
  }

  /** Whether a ratio to it exists. */
  public boolean positive() {
    return byRound.values().stream().allMatch(value -> value > 0);
  }

  /** A rate as a time, so that lower is better. */
  public Rounds inverse() {
    return new Rounds(new TreeMap<>(Maps.transformValues(byRound, value -> 1 / value)));
  }

  /** This over the other, paired by round, so that drift which hit both cancels. */
  public Comparison over(Rounds other) {
    List<Double> ratios = new ArrayList<>();
    byRound.forEach(
        (round, value) -> {
          Double base = other.byRound.get(round);
          if (base != null) {
            ratios.add(value / base);
          }
        });
    return new Comparison(Estimate.of(ratios));
  }
}
