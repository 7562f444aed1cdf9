package dev.kvbench.comparison;

import dev.kvbench.spec.Metric;
import dev.kvbench.stats.Change;
import dev.kvbench.stats.Estimate;
import dev.kvbench.stats.Rounds;
import java.util.Comparator;
import java.util.Locale;

/** Which way a figure is better. Everything else works with costs, of which less is better. */
public enum Direction {
  LOWER,
  HIGHER;

  public static Direction of(Metric metric) {
    return metric == Metric.THROUGHPUT || metric == Metric.MAX_RATE ? HIGHER : LOWER;
  }

  /** A rate becomes the nanoseconds for one operation. */
  public Rounds costOf(Rounds figure) {
    return this == HIGHER ? figure.inverse().times(1e9) : figure;
  }

  public Estimate costOf(Estimate figure) {
    return this == HIGHER ? figure.inverse() : figure;
  }

  /** The one figure over the other. */
  public Estimate ratioOf(Change change) {
    return costOf(change.cost());
  }

  public Comparator<Double> bestFirst() {
    return this == HIGHER ? Comparator.reverseOrder() : Comparator.naturalOrder();
  }

  /** As in "lower is better". */
  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
