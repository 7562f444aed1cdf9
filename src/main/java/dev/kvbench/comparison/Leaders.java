package dev.kvbench.comparison;

import com.google.common.collect.ImmutableSet;
import com.google.common.collect.Sets;
import dev.kvbench.result.CellResult;
import dev.kvbench.result.Results;
import dev.kvbench.stats.Groups;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Who leads in a set of comparisons of stores. */
public record Leaders(Results results, List<Comparison<CellResult>> comparisons) {
  /** Each set of rivals that are stores, by its main figure. */
  public static Leaders among(Results results, List<Rivals> rivals) {
    return new Leaders(
        results,
        rivals.stream()
            .filter(one -> one.axis() == Comparison.Axis.STORE)
            .flatMap(one -> one.mainComparison(results).stream())
            .filter(comparison -> comparison.entries().size() > 1)
            .toList());
  }

  public boolean decided() {
    return comparisons.stream().allMatch(Comparison::decided);
  }

  /** The store that no other beat in any of them, and whose family beat all others in each. */
  public Optional<String> winner() {
    List<Set<String>> unbeaten =
        comparisons.stream()
            .<Set<String>>map(
                comparison ->
                    comparison.unbeaten().stream()
                        .map(CellResult::store)
                        .collect(ImmutableSet.toImmutableSet()))
            .toList();
    // Among the versions or bindings of one engine, each stands alone.
    boolean oneFamily =
        Groups.of(
                    comparisons.stream()
                        .flatMap(comparison -> comparison.entries().stream())
                        .toList(),
                    result -> results.storeOf(result).family())
                .size()
            == 1;
    if (unbeaten.stream()
        .anyMatch(
            stores ->
                Groups.of(List.copyOf(stores), id -> oneFamily ? id : results.store(id).family())
                        .size()
                    > 1)) {
      return Optional.empty();
    }
    return unbeaten.stream()
        .reduce(Sets::intersection)
        .flatMap(stores -> stores.stream().findFirst());
  }
}
