package dev.kvbench.accuracy;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.Lists;
import com.google.common.collect.Sets;
import com.google.common.math.Quantiles;
import dev.kvbench.result.CellResult;
import dev.kvbench.result.Results;
import dev.kvbench.result.ResultsFile;
import dev.kvbench.stats.Change;
import dev.kvbench.stats.Estimate;
import dev.kvbench.stats.Paired;
import dev.kvbench.stats.Rounds;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;

/**
 * Judges the run of known-ratios.sh, whose true ratios are 1 and 1.05. It cuts the rounds into
 * blocks, and judges each pair in each block as a run of those two stores would.
 */
public final class KnownRatios {
  private KnownRatios() {}

  /** Takes the run's folder and the rounds in a block. */
  public static void main(String[] args) {
    Results results = ResultsFile.read(Path.of(args[0]));
    int size = Integer.parseInt(args[1]);
    List<Change> equal = new ArrayList<>();
    List<Change> slowed = new ArrayList<>();
    for (int first = 1; first + size - 1 <= results.run().rounds(); first += size) {
      for (Set<CellResult> pair : Sets.combinations(Set.copyOf(results.cells()), 2)) {
        List<CellResult> both =
            ImmutableList.sortedCopyOf(Comparator.comparing(cell -> cell.cell().store()), pair);
        int from = first;
        List<Rounds> block =
            Lists.transform(
                both, cell -> new Rounds(cell.totalTime().byRound().subMap(from, from + size)));
        (isSlowed(both.get(0)) == isSlowed(both.get(1)) ? equal : slowed)
            .add(Paired.of(block.get(0), block.get(1), Change.ALPHA));
      }
    }
    print("equal", equal);
    print("slowed", slowed);
  }

  private static boolean isSlowed(CellResult result) {
    return result.cell().store().startsWith("slowed");
  }

  private static void print(String name, List<Change> all) {
    List<Double> ratios = Lists.transform(all, one -> one.cost().value());
    System.out.printf(
        Locale.ROOT,
        "%s: %d comparisons, mean %.3f, nine in ten from %.3f to %.3f, %d exclude 1, verdicts %s%n",
        name,
        all.size(),
        Estimate.of(ratios).value(),
        Quantiles.percentiles().index(5).compute(ratios),
        Quantiles.percentiles().index(95).compute(ratios),
        all.stream()
            .map(one -> one.cost().interval().orElseThrow())
            .filter(range -> range.low() > 1 || range.high() < 1)
            .count(),
        all.stream()
            .collect(
                Collectors.groupingBy(Change::difference, TreeMap::new, Collectors.counting())));
  }
}
