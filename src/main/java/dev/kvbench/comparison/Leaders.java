package dev.kvbench.comparison;

import com.google.common.collect.ImmutableSet;
import com.google.common.collect.Lists;
import com.google.common.collect.Sets;
import dev.kvbench.result.CellResult;
import dev.kvbench.result.Results;
import dev.kvbench.stats.Groups;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * Who leads in several sets of rivals, each by its main figure.
 *
 * @param decided whether every lead is
 * @param winner the store whose group had a clear lead among all stores, and that no member of its
 *     group beat
 */
public record Leaders(boolean decided, Optional<String> winner) {
  public static Leaders among(Results results, List<Rivals> all) {
    boolean decided = true;
    List<Set<String>> winners = new ArrayList<>();
    for (Rivals rivals : all) {
      Comparison<CellResult> comparison = rivals.mainComparison(results).orElse(null);
      if (comparison == null || comparison.entries().size() < 2) {
        continue;
      }
      boolean byFamily =
          Lead.groupsFamilies(Lists.transform(comparison.entries(), results::storeOf));
      Lead<CellResult> lead =
          Lead.of(
              comparison,
              Groups.of(
                  comparison.bestFirst(),
                  result -> byFamily ? results.storeOf(result).family() : result.cell()));
      decided &= lead.decided();
      if (rivals.axis() == Comparison.Axis.STORE) {
        winners.add(
            lead.kind() == Lead.Kind.CLEAR
                ? ImmutableSet.copyOf(Lists.transform(comparison.unbeaten(), CellResult::store))
                : Set.of());
      }
    }
    return new Leaders(
        decided,
        winners.stream().reduce(Sets::intersection).flatMap(stores -> stores.stream().findFirst()));
  }
}
