package dev.kvbench.comparison;

import com.google.common.collect.ImmutableSet;
import com.google.common.collect.Lists;
import com.google.common.collect.Sets;
import dev.kvbench.model.StoreFacts;
import dev.kvbench.result.CellResult;
import dev.kvbench.result.Results;
import dev.kvbench.stats.Groups;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * Who leads in several comparisons.
 *
 * @param decided whether every lead is
 * @param winners for each comparison of stores, the bindings of the engine that won it or its
 *     tie-break
 */
public record Leaders(boolean decided, List<Set<String>> winners) {
  public static final Leaders NONE = new Leaders(true, List.of());

  /** Each set of rivals is compared by its main figure. */
  public static Leaders among(Results results, List<Rivals> all) {
    return all.stream()
        .flatMap(rivals -> rivals.mainComparison(results).stream())
        .map(comparison -> in(results, comparison, List::of))
        .reduce(NONE, Leaders::and);
  }

  /** {@code cellsOf} gives the cells that a rival's figure is made of. */
  public static <T> Leaders in(
      Results results, Comparison<T> comparison, Function<T, List<CellResult>> cellsOf) {
    if (comparison.entries().size() < 2) {
      return NONE;
    }
    Function<T, StoreFacts> storeOf = rival -> results.storeOf(cellsOf.apply(rival).get(0));
    boolean byFamily = Lead.groupsFamilies(Lists.transform(comparison.entries(), storeOf::apply));
    Lead<T> lead =
        Lead.of(
            comparison,
            Groups.of(
                comparison.bestFirst(),
                rival ->
                    byFamily
                        ? storeOf.apply(rival).family()
                        : comparison.entries().indexOf(rival)));
    List<T> won =
        !lead.decided()
            ? List.of()
            : lead.kind() == Lead.Kind.CLEAR
                ? comparison.unbeaten()
                : TieBreak.among(
                        results,
                        lead.leaders(),
                        group -> cellsOf.apply(group.get(0)),
                        TieBreak.metricsAfter(comparison.metric()))
                    .winner()
                    .orElse(List.of());
    boolean ofStores = Groups.of(comparison.entries(), storeOf).size() > 1;
    return new Leaders(
        lead.decided(),
        ofStores
            ? List.of(ImmutableSet.copyOf(Lists.transform(won, rival -> storeOf.apply(rival).id())))
            : List.of());
  }

  public Leaders and(Leaders other) {
    return new Leaders(
        decided && other.decided, Stream.concat(winners.stream(), other.winners.stream()).toList());
  }

  /** The store that won them all. */
  public Optional<String> winner() {
    return winners.stream()
        .reduce(Sets::intersection)
        .flatMap(stores -> stores.stream().findFirst());
  }
}
