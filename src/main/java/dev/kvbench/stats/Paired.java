package dev.kvbench.stats;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.ImmutableSortedSet;
import com.google.common.collect.Sets;
import com.google.common.math.Stats;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;

/** Estimates the changes between rivals of one run. What slowed both in a round cancels. */
public final class Paired {
  /** Degrees of freedom are rounded down to this, because Student's t is slow to compute. */
  private static final double FREEDOM_STEP = 0.25;

  private record Level(double freedom, double alpha) {}

  private final List<Rounds> costs;
  private final Map<Set<Integer>, Optional<Variances>> variancesByRounds = new HashMap<>();
  private final Map<Level, Double> tByLevel = new HashMap<>();

  /** The costs must be positive. */
  public Paired(List<Rounds> costs) {
    this.costs = costs;
  }

  public static Change of(Rounds base, Rounds next, double alpha) {
    return new Paired(List.of(base, next)).change(1, 0, alpha);
  }

  /** One rival's cost over another's, by their places. {@code alpha} is for this interval alone. */
  public Change change(int one, int other, double alpha) {
    Map<Integer, Double> base = costs.get(other).byRound();
    Stats logs =
        Stats.of(
            costs.get(one).byRound().entrySet().stream()
                .filter(round -> base.containsKey(round.getKey()))
                .mapToDouble(
                    round ->
                        StrictMath.log(
                            round.getValue() / requireNonNull(base.get(round.getKey())))));
    double cost = StrictMath.exp(logs.mean());
    if (logs.count() < 2) {
      return Change.untested(cost);
    }
    Set<Integer> shared =
        ImmutableSortedSet.copyOf(
            Sets.intersection(base.keySet(), costs.get(one).byRound().keySet()));
    // A rival that stopped early says nothing of the later rounds.
    List<Integer> present =
        IntStream.range(0, costs.size())
            .filter(rival -> costs.get(rival).byRound().keySet().containsAll(shared))
            .boxed()
            .toList();
    Optional<Variances> variances =
        variancesByRounds.computeIfAbsent(shared, rounds -> variancesOf(present, rounds));
    int first = present.indexOf(one);
    int second = present.indexOf(other);
    // Shrinking never makes a pair look steadier than it was.
    double variance =
        Math.max(
            logs.sampleVariance(), variances.map(each -> each.ofPair(first, second)).orElse(0.0));
    double freedom =
        FREEDOM_STEP
            * Math.floor(
                variances.map(each -> each.freedomOfPair(first, second)).orElse(logs.count() - 1.0)
                    / FREEDOM_STEP);
    return Change.of(
        cost,
        Math.sqrt(variance / logs.count()),
        freedom,
        tByLevel.computeIfAbsent(new Level(freedom, alpha), level -> Change.t(freedom, alpha)));
  }

  private Optional<Variances> variancesOf(List<Integer> rivals, Set<Integer> rounds) {
    return rivals.size() < 3
        ? Optional.empty()
        : Optional.of(
            Variances.of(
                rivals.stream()
                    .map(rival -> costs.get(rival).byRound())
                    .map(
                        own ->
                            rounds.stream()
                                .mapToDouble(
                                    round -> StrictMath.log(requireNonNull(own.get(round))))
                                .toArray())
                    .toList()));
  }
}
