package dev.kvbench.result;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.SortedMap;

/**
 * A figure's value in each round. Rounds are the samples: iterations share a JVM and a data set, so
 * pooling them, as JMH's error does, understates the spread.
 */
public record Rounds(SortedMap<Integer, Double> byRound) {
  public Estimate estimate() {
    return Estimate.of(byRound.values());
  }

  /** This over the other, paired by round, so that drift which hit both cancels. */
  public Optional<Comparison> over(Rounds other) {
    List<Double> ratios = new ArrayList<>();
    byRound.forEach(
        (round, value) -> {
          Double base = other.byRound.get(round);
          if (base != null) {
            ratios.add(value / base);
          }
        });
    return ratios.isEmpty() ? Optional.empty() : Optional.of(new Comparison(Estimate.of(ratios)));
  }
}
