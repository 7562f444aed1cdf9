package dev.kvbench.comparison;

import dev.kvbench.model.StoreFacts;
import dev.kvbench.spec.Metric;
import dev.kvbench.stats.Change;
import dev.kvbench.stats.Difference;
import dev.kvbench.stats.Groups;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;

/**
 * Who is ahead in one comparison. The rivals stand in groups, of which each is a store or the
 * bindings of one engine. Every list has the best first.
 *
 * @param leaders the best group, and those near it that it was not shown to beat
 * @param doubtful groups that are far behind, although the rounds do not confirm that
 * @param beaten the other groups
 */
public record Lead<T>(
    Kind kind, List<List<T>> leaders, List<List<T>> doubtful, List<List<T>> beaten) {
  private static final double FAR_BEHIND = 1.25;

  /** A difference below this decides no choice. */
  private static final double LEVEL = 1.1;

  /** A tail moves more from one day to the next than a mean does. */
  private static final double LEVEL_OF_PERCENTILES = 1.3;

  public enum Kind {
    /** There is one group, or one round. */
    UNTESTED,
    /** One group beat all others. */
    CLEAR,
    /** One group is far ahead of each that it was not shown to beat. */
    LIKELY,
    /** The leaders are too near to each other for it to matter. */
    LEVEL,
    /** The rounds cannot tell the leaders apart. */
    OPEN
  }

  /** {@code groups} has each of the comparison's entries once, with the best first. */
  public static <T> Lead<T> of(Comparison<T> comparison, List<List<T>> groups) {
    Function<T, Change> behind = entry -> comparison.against(entry, groups.get(0).get(0));
    List<List<T>> leaders = new ArrayList<>();
    List<List<T>> doubtful = new ArrayList<>();
    List<List<T>> beaten = new ArrayList<>();
    for (List<T> group : groups) {
      Change first = behind.apply(group.get(0));
      if (group.stream().map(behind).allMatch(change -> change.difference() == Difference.WORSE)) {
        beaten.add(group);
      } else {
        (isFarBehind(first) ? doubtful : leaders).add(group);
      }
    }
    double level = Metric.PERCENTILES.contains(comparison.metric()) ? LEVEL_OF_PERCENTILES : LEVEL;
    Kind kind;
    if (groups.size() == 1 || !behind.apply(groups.get(1).get(0)).tested()) {
      kind = Kind.UNTESTED;
    } else if (leaders.size() == 1) {
      kind = doubtful.isEmpty() ? Kind.CLEAR : Kind.LIKELY;
    } else {
      kind =
          leaders.stream()
                  .skip(1)
                  .map(group -> behind.apply(group.get(0)))
                  .allMatch(change -> change.tested() && change.cost().high() <= level)
              ? Kind.LEVEL
              : Kind.OPEN;
    }
    return new Lead<>(kind, leaders, doubtful, beaten);
  }

  /**
   * Whether these rivals are grouped by family. Among the versions or settings of one engine, each
   * stands alone.
   */
  public static boolean groupsFamilies(List<StoreFacts> rivals) {
    return Groups.of(rivals, StoreFacts::family).size() > 1
        && Groups.of(rivals, StoreFacts::id).size() == rivals.size();
  }

  /** Whether more rounds are unlikely to change it. */
  public boolean decided() {
    return kind == Kind.CLEAR || (kind == Kind.LEVEL && doubtful.isEmpty());
  }

  /** A gap within its standard error may come from one bad round, and shows nothing. */
  private static boolean isFarBehind(Change change) {
    return change.cost().value() >= FAR_BEHIND && Math.log(change.cost().value()) > change.error();
  }
}
