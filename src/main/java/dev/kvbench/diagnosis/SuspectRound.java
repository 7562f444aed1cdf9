package dev.kvbench.diagnosis;

import com.google.common.collect.Sets;
import dev.kvbench.result.CellResult;
import dev.kvbench.result.Results;
import dev.kvbench.spec.Cell;
import dev.kvbench.spec.Metric;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A round that something other than the store may have slowed. It still counts in every figure.
 *
 * @param overMedian its time over its cell's median; null unless that is far
 * @param steal the share of CPU time that the hypervisor took; null if that is unknown
 */
public record SuspectRound(
    Cell cell, int round, @Nullable Double overMedian, @Nullable Double steal) {
  private static final double MUCH_STEAL = 0.05;

  /** A smoketest has none, since its times mean nothing. */
  public static List<SuspectRound> in(Results results) {
    return results.isBenchmark()
        ? results.cells().stream().flatMap(SuspectRound::of).toList()
        : List.of();
  }

  public boolean outlying() {
    return overMedian != null;
  }

  public boolean muchSteal() {
    return steal != null && steal > MUCH_STEAL;
  }

  private static Stream<SuspectRound> of(CellResult result) {
    // The rounds of a search end at different rates, so their latencies need not agree.
    Map<Integer, Double> outliers =
        (result.cell().workload().procedure().searches()
                ? result.rounds(Metric.MAX_RATE).inverse()
                : result.totalTime())
            .outliers();
    Map<Integer, Double> steal = result.rounds(Metric.STEAL).byRound();
    return Sets.union(outliers.keySet(), steal.keySet()).stream()
        .sorted()
        .map(round -> new SuspectRound(result.cell(), round, outliers.get(round), steal.get(round)))
        .filter(suspect -> suspect.outlying() || suspect.muchSteal());
  }
}
