package dev.kvbench.question.tune;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.ImmutableMap;
import com.google.common.collect.ImmutableSortedMap;
import com.google.common.collect.Maps;
import com.google.common.math.LongMath;
import dev.kvbench.stats.HeatScores;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.Iterator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Chooses the heats of a search over a store's options. A candidate is the options in which it
 * differs from the defaults, which run in every heat.
 *
 * <p>It first tries each change alone, which shows the options that matter. It then tries
 * combinations: those that these changes promise most for, and the neighbours of the leader. Last,
 * it measures the better half again and again, because the luckiest of many is seldom the best.
 */
public final class TuningRace {

  public static final ImmutableMap<String, String> DEFAULTS = ImmutableMap.of();

  /** The candidates of a heat. Their workers are alive together. */
  private static final int HEAT = 7;

  /** Of the trials that remain after the single changes. */
  private static final double SHARE_OF_COMBINATIONS = 0.55;

  private static final int MOST_COMBINATIONS = 1_000;
  private static final int FINALS = 2;

  private final Map<String, List<String>> space;
  private final HeatScores<Map<String, String>> scores = new HeatScores<>(DEFAULTS);
  private final Set<Map<String, String>> tried = new LinkedHashSet<>();
  private final Set<Map<String, String>> failed = new HashSet<>();
  private final List<Map<String, String>> queue;
  private long keptForHalving = -1;
  private int survivors = -1;
  private int finals;

  /** {@code space} has each option's values, without its default. */
  public TuningRace(Map<String, List<String>> space, long seed) {
    this.space = space;
    this.queue = new ArrayList<>(neighboursOf(DEFAULTS));
    Collections.shuffle(queue, new Random(seed));
  }

  /** How many settings there are, with the defaults. */
  public long size() {
    return space.values().stream()
        .mapToLong(values -> values.size() + 1L)
        .reduce(1, LongMath::saturatedMultiply);
  }

  /** The trials that a search should have room for. */
  public int wantedTrials() {
    return (int) Math.min(3 * size(), 3L * neighboursOf(DEFAULTS).size() + 2 * HEAT);
  }

  /**
   * The candidates of the next heat; none when the search is over. Each costs a trial, as the
   * defaults do.
   */
  public List<Map<String, String>> next(long trialsLeft) {
    int room = (int) Math.min(HEAT, Math.max(tried.isEmpty() ? 1 : 0, trialsLeft - 1));
    if (room == 0 || failed.contains(DEFAULTS)) {
      return List.of();
    }
    if (queue.isEmpty() && survivors < 0) {
      if (keptForHalving < 0) {
        keptForHalving = Math.round((1 - SHARE_OF_COMBINATIONS) * trialsLeft);
      }
      queue.addAll(combinations(Math.min(room, trialsLeft - keptForHalving - 1)));
    }
    if (queue.isEmpty()) {
      queue.addAll(nextHalf(trialsLeft));
    }
    List<Map<String, String>> taken = queue.subList(0, Math.min(room, queue.size()));
    List<Map<String, String>> heat = List.copyOf(taken);
    taken.clear();
    return heat;
  }

  /** {@code costs} has those of the heat, and the defaults, that could be measured. */
  public void add(List<Map<String, String>> heat, Map<Map<String, String>, Double> costs) {
    tried.addAll(heat);
    Stream.concat(heat.stream(), Stream.of(DEFAULTS))
        .filter(one -> !costs.containsKey(one))
        .forEach(failed::add);
    scores.add(costs);
  }

  public HeatScores<Map<String, String>> scores() {
    return scores;
  }

  /** All that were tried: the best first, and last those that failed. */
  public List<Map<String, String>> ranking() {
    return tried.stream().sorted(Comparator.comparingDouble(this::costOf)).toList();
  }

  private List<Map<String, String>> combinations(long count) {
    Set<Map<String, String>> chosen = new LinkedHashSet<>();
    Iterator<Map<String, String>> promising = untried(mostPromising());
    Iterator<Map<String, String>> near = untried(neighboursOf(ranking().get(0)));
    while (chosen.size() < count && (promising.hasNext() || near.hasNext())) {
      chosen.add(
          (!near.hasNext() || (promising.hasNext() && chosen.size() % 2 == 0) ? promising : near)
              .next());
    }
    return List.copyOf(chosen);
  }

  /** Halving a field takes about twice its trials, and the defaults take some more. */
  private List<Map<String, String>> nextHalf(long trialsLeft) {
    List<Map<String, String>> able =
        ranking().stream().filter(one -> !failed.contains(one)).toList();
    int half = ((survivors < 0 ? able.size() : survivors) + 1) / 2;
    survivors = (int) Math.max(2, Math.min(half, trialsLeft / 3));
    boolean over = able.size() < 2 || (survivors == 2 && finals++ == FINALS);
    return over ? List.of() : able.subList(0, Math.min(able.size(), survivors));
  }

  /** It adds one option at a time, so that a large space is never listed whole. */
  private List<Map<String, String>> mostPromising() {
    List<Map<String, String>> best = List.of(DEFAULTS);
    for (String option : space.keySet()) {
      best =
          best.stream()
              .flatMap(partial -> changesOf(partial, option))
              .sorted(Comparator.comparingDouble(this::promiseOf))
              .limit(MOST_COMBINATIONS)
              .toList();
    }
    return best;
  }

  private Iterator<Map<String, String>> untried(List<Map<String, String>> candidates) {
    return candidates.stream()
        .filter(one -> !one.isEmpty() && !tried.contains(one) && Double.isFinite(promiseOf(one)))
        .sorted(Comparator.comparingDouble(this::promiseOf))
        .iterator();
  }

  private List<Map<String, String>> neighboursOf(Map<String, String> candidate) {
    return space.keySet().stream()
        .flatMap(option -> changesOf(candidate, option))
        .filter(other -> !other.equals(candidate))
        .toList();
  }

  /** The candidate with each value of the option, its default among them. */
  private Stream<Map<String, String>> changesOf(Map<String, String> candidate, String option) {
    Map<String, String> rest =
        ImmutableSortedMap.copyOf(Maps.filterKeys(candidate, name -> !name.equals(option)));
    return Stream.concat(
        Stream.of(rest),
        requireNonNull(space.get(option)).stream()
            .map(
                value ->
                    ImmutableSortedMap.<String, String>naturalOrder()
                        .putAll(rest)
                        .put(option, value)
                        .buildOrThrow()));
  }

  /** The log of its cost if its options did not affect each other. */
  private double promiseOf(Map<String, String> candidate) {
    return candidate.entrySet().stream()
        .mapToDouble(one -> Math.log(costOf(Map.of(one.getKey(), one.getValue()))))
        .sum();
  }

  private double costOf(Map<String, String> candidate) {
    return failed.contains(candidate)
        ? Double.POSITIVE_INFINITY
        : scores.ratioOf(candidate).orElse(1.0);
  }
}
