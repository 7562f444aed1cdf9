package dev.kvbench.comparison;

import dev.kvbench.spec.Metric;
import dev.kvbench.stats.Change;
import dev.kvbench.stats.Difference;
import dev.kvbench.stats.Paired;
import dev.kvbench.stats.Rounds;
import dev.kvbench.stats.StoppingRule;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.IntStream;

/**
 * Rivals that are compared by one figure. The intervals that any one method gives hold together.
 *
 * @param <T> a cell, or whatever else has the figure
 */
public final class Comparison<T> {
  /** What the rivals differ in, which decides what each is held against. */
  public enum Axis {
    /** Each against the leader. */
    STORE,
    /** Each against the one before. */
    VERSION,
    /** Each against the first. */
    SETTING
  }

  private final Axis axis;
  private final Metric metric;
  private final double alpha;
  private final List<T> entries;
  private final List<Rounds> costs;
  private final List<T> bestFirst;
  private final Paired paired;

  /** It leaves out the rivals that lack the figure, or have a round of zero. */
  public Comparison(
      Axis axis,
      Metric metric,
      double alpha,
      List<T> rivals,
      Function<T, Optional<Rounds>> figureOf) {
    this.axis = axis;
    this.metric = metric;
    this.alpha = alpha;
    this.entries = new ArrayList<>();
    this.costs = new ArrayList<>();
    for (T rival : rivals) {
      figureOf
          .apply(rival)
          .filter(Rounds::positive)
          .ifPresent(
              figure -> {
                entries.add(rival);
                costs.add(Direction.of(metric).costOf(figure));
              });
    }
    double[] means = costs.stream().mapToDouble(cost -> cost.estimate().value()).toArray();
    this.bestFirst =
        IntStream.range(0, means.length)
            .boxed()
            .sorted(Comparator.comparingDouble(place -> means[place]))
            .map(entries::get)
            .toList();
    this.paired = new Paired(costs);
  }

  public Metric metric() {
    return metric;
  }

  /** In the order in which they were given. */
  public List<T> entries() {
    return entries;
  }

  /** What an entry is held against, along the axis. One entry is its own reference. */
  public T referenceOf(T entry) {
    return switch (axis) {
      case STORE -> bestFirst.get(0);
      case VERSION -> entries.get(Math.max(0, entries.indexOf(entry) - 1));
      case SETTING -> entries.get(0);
    };
  }

  /** The entries that are held against another. */
  public List<T> followers() {
    return entries.stream().filter(entry -> !entry.equals(referenceOf(entry))).toList();
  }

  public Change changeOf(T entry) {
    return against(entry, referenceOf(entry));
  }

  /** For a reader who holds every entry against one other. */
  public Change against(T entry, T reference) {
    return change(entry, reference, entries.size() - 1L);
  }

  /** For a reader who may look at every pair, which takes wider intervals. */
  public Change between(T one, T other) {
    return change(one, other, entries.size() * (entries.size() - 1L) / 2);
  }

  /** The best, and those that the rounds do not show to be behind it. */
  public List<T> unbeaten() {
    return bestFirst.stream()
        .filter(entry -> against(entry, bestFirst.get(0)).difference() != Difference.WORSE)
        .toList();
  }

  public List<T> bestFirst() {
    return bestFirst;
  }

  /** How far each entry is from having a known place against the best. */
  public List<StoppingRule.Progress> progress(StoppingRule rule) {
    return bestFirst.stream()
        .skip(1)
        .map(
            entry ->
                rule.behindLeader(
                    against(entry, bestFirst.get(0)), roundsAgainstBest(entry), entries.size() - 1))
        .toList();
  }

  /** Those that more rounds would not bring near the best. */
  public List<T> beaten(StoppingRule rule) {
    return bestFirst.stream()
        .skip(1)
        .filter(
            entry ->
                rule.isBeaten(
                    against(entry, bestFirst.get(0)), roundsAgainstBest(entry), entries.size() - 1))
        .toList();
  }

  private int roundsAgainstBest(T entry) {
    return Math.min(
        costs.get(entries.indexOf(entry)).count(),
        costs.get(entries.indexOf(bestFirst.get(0))).count());
  }

  private Change change(T one, T other, long intervals) {
    return paired.change(
        entries.indexOf(one), entries.indexOf(other), Change.alphaOfEach(alpha, intervals));
  }
}
