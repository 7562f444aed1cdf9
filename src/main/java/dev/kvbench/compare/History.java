package dev.kvbench.compare;

import com.google.common.math.Stats;
import com.google.common.primitives.Doubles;
import dev.kvbench.stats.Welch;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;

/** Runs in order. The last is judged against the first; any between are only drawn. */
public final class History {
  private final List<Snapshot> snapshots;
  private final List<Change> changes;

  public History(List<Snapshot> snapshots) {
    this.snapshots = snapshots;
    List<Pair> pairs = pairs().filter(Pair::usable).toList();
    List<Optional<Welch>> tests = pairs.stream().map(pair -> pair.base.test(pair.next)).toList();
    double[] corrected =
        Welch.holm(tests.stream().flatMap(Optional::stream).mapToDouble(Welch::p).toArray());
    Iterator<Double> p = Doubles.asList(corrected).iterator();
    List<Change> all = new ArrayList<>();
    for (Pair pair : pairs) {
      Optional<Change.Test> test =
          tests
              .get(all.size())
              .map(
                  welch ->
                      new Change.Test(
                          welch.interval(), p.next(), welch.smallestVisible(corrected.length)));
      all.add(new Change(pair.base, pair.next, test));
    }
    this.changes = List.copyOf(all);
  }

  /** A figure that both the first and the last run have. */
  public record Pair(Figure base, Figure next) {
    boolean usable() {
      return base.usable() && next.usable();
    }

    /** Whether it was measured and now is not, for any reason. */
    public boolean lost() {
      return base.usable() && !next.usable();
    }
  }

  public List<Snapshot> snapshots() {
    return snapshots;
  }

  public Snapshot base() {
    return snapshots.get(0);
  }

  public Snapshot last() {
    return snapshots.get(snapshots.size() - 1);
  }

  public List<Change> changes() {
    return changes;
  }

  /** Whether either end is a smoketest, whose times are noise. */
  public boolean smoketest() {
    return base().smoketest() || last().smoketest();
  }

  /** The pairs that have no ratio, except those that both runs report as unsupported. */
  public List<Pair> withoutRatio() {
    return pairs()
        .filter(pair -> !pair.usable())
        .filter(
            pair ->
                !Stream.of(pair.base, pair.next)
                    .allMatch(end -> end.problem().filter(why -> !why.fault()).isPresent()))
        .toList();
  }

  /** The figures that one has and the other has no cell for. */
  public static List<Figure> onlyIn(Snapshot one, Snapshot other) {
    Set<Object> others = other.byKey().keySet();
    return one.figures().stream().filter(figure -> !others.contains(figure.key())).toList();
  }

  /** The traits that are not the same in all that state them. */
  public List<String> differences() {
    return snapshots.stream()
        .flatMap(snapshot -> snapshot.traits().keySet().stream())
        .distinct()
        .filter(
            trait ->
                snapshots.stream()
                            .flatMap(one -> Stream.ofNullable(one.traits().get(trait)))
                            .distinct()
                            .count()
                        > 1
                    || (trait.equals("JVM options")
                        && !snapshots.stream().allMatch(one -> one.traits().containsKey(trait))))
        .toList();
  }

  public static double geometricMean(List<Change> changes, ToDoubleFunction<Change> ratio) {
    return Math.exp(Stats.meanOf(changes.stream().mapToDouble(ratio).map(Math::log).toArray()));
  }

  private Stream<Pair> pairs() {
    Map<Object, Figure> next = last().byKey();
    return base().figures().stream()
        .flatMap(
            figure ->
                Stream.ofNullable(next.get(figure.key())).map(other -> new Pair(figure, other)));
  }
}
