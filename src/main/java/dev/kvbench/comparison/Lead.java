package dev.kvbench.comparison;

import static java.util.Objects.requireNonNull;

import dev.kvbench.model.StoreFacts;
import dev.kvbench.stats.Difference;
import dev.kvbench.stats.Groups;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;

/**
 * Who is ahead in one comparison. The rivals stand in groups, of which each is a store or the
 * bindings of one engine. Every list has the best first.
 *
 * @param leaders the best group, and those with a member that it was not shown to beat
 * @param beaten the other groups
 */
public record Lead<T>(Kind kind, List<List<T>> leaders, List<List<T>> beaten) {
  public enum Kind {
    /** There is one group, or one round. */
    UNTESTED,
    /** One group beat all others. */
    CLEAR,
    /** The leaders are less than 5% apart. */
    LEVEL,
    /** The rounds cannot tell the leaders apart. */
    OPEN
  }

  /** {@code groups} has each of the comparison's entries once, with the best first. */
  public static <T> Lead<T> of(Comparison<T> comparison, List<List<T>> groups) {
    T best = groups.get(0).get(0);
    Function<T, Difference> behind = entry -> comparison.against(entry, best).difference();
    Map<Boolean, List<List<T>>> isBeaten =
        groups.stream()
            .collect(
                Collectors.partitioningBy(
                    group -> group.stream().map(behind).allMatch(Difference.WORSE::equals)));
    List<List<T>> leaders = requireNonNull(isBeaten.get(false));
    Kind kind =
        groups.size() == 1 || !comparison.against(groups.get(1).get(0), best).tested()
            ? Kind.UNTESTED
            : leaders.size() == 1
                ? Kind.CLEAR
                : leaders.stream()
                        .skip(1)
                        .allMatch(group -> behind.apply(group.get(0)) == Difference.EQUIVALENT)
                    ? Kind.LEVEL
                    : Kind.OPEN;
    return new Lead<>(kind, leaders, requireNonNull(isBeaten.get(true)));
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
    return kind == Kind.CLEAR || kind == Kind.LEVEL;
  }
}
