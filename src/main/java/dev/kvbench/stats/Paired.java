package dev.kvbench.stats;

import static java.util.Objects.requireNonNull;

import com.google.common.math.Stats;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Estimates the changes between rivals of one run. What slowed both in a round cancels. */
public final class Paired {
  /** Degrees of freedom are rounded down to this, because Student's t is slow to compute. */
  private static final double FREEDOM_STEP = 0.25;

  private record Level(double freedom, double alpha) {}

  private final List<Rounds> costs;
  private final Optional<Variances> variances;
  private final Map<Level, Double> tByLevel = new HashMap<>();

  /** The costs must be positive. */
  public Paired(List<Rounds> costs) {
    this.costs = costs;
    List<Integer> shared =
        costs.stream()
            .limit(1)
            .flatMap(first -> first.byRound().keySet().stream())
            .filter(round -> costs.stream().allMatch(own -> own.byRound().containsKey(round)))
            .toList();
    this.variances =
        costs.size() < 3 || shared.size() < 2
            ? Optional.empty()
            : Optional.of(
                Variances.of(
                    costs.stream()
                        .map(
                            own ->
                                shared.stream()
                                    .mapToDouble(
                                        round ->
                                            StrictMath.log(
                                                requireNonNull(own.byRound().get(round))))
                                    .toArray())
                        .toList()));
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
    // Shrinking never makes a pair look steadier than it was.
    double variance =
        Math.max(logs.sampleVariance(), variances.map(each -> each.ofPair(one, other)).orElse(0.0));
    double freedom =
        FREEDOM_STEP
            * Math.floor(
                variances.map(each -> each.freedomOfPair(one, other)).orElse(logs.count() - 1.0)
                    / FREEDOM_STEP);
    return Change.of(
        cost,
        Math.sqrt(variance / logs.count()),
        freedom,
        tByLevel.computeIfAbsent(new Level(freedom, alpha), level -> Change.t(freedom, alpha)));
  }
}
