package dev.kvbench.result;

import dev.kvbench.spec.Goal;
import dev.kvbench.spec.Metric;
import dev.kvbench.spec.Slice;
import dev.kvbench.stats.Rounds;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;

/**
 * What a search of a store's options found. Its figures chose the winner, so they flatter it. The
 * run that holds this measures the winner anew.
 *
 * @param command repeats the search
 * @param size how many settings there are, the defaults among them
 * @param winner the options in which the best candidate differs from the defaults
 * @param noise the standard deviation of the log of one sample; 0 if no candidate had two
 * @param settingsFile the winner's settings in a file of the library's own; else empty
 */
public record Tuning(
    Goal goal,
    String command,
    long size,
    List<Trial> trials,
    Map<String, String> winner,
    double noise,
    String settingsFile) {

  /** Where a run's folder has the settings file. */
  public static final String FILE = "OPTIONS";

  /**
   * One candidate. Its figures are ratios to the defaults', so lower is better, and 0 if unknown.
   *
   * @param cost by the goal
   * @param time for each operation, or at a fixed rate its p99
   * @param failure why it has no figures; else empty
   */
  public record Trial(
      Map<String, String> options,
      int samples,
      double cost,
      double time,
      double disk,
      String failure) {}

  /** The cost of one store's cells in each round: the sum of their times, or of their sizes. */
  public static Optional<Rounds> costOf(List<CellResult> cells, Goal goal) {
    SortedMap<Integer, Double> sums = new TreeMap<>();
    // What a store cannot do, it cannot do with any options.
    List<CellResult> able = cells.stream().filter(result -> !result.unsupported()).toList();
    for (CellResult result : able) {
      Optional<Metric> metric = goal.metricOf(result.cell().workload());
      if (metric.isPresent()) {
        Optional<Rounds> own =
            result
                .ranked(Slice.WHOLE, metric.get())
                .filter(Rounds::positive)
                .map(
                    rounds -> metric.get().higherIsBetter() ? rounds.inverse().times(1e9) : rounds);
        if (own.isEmpty()) {
          return Optional.empty();
        }
        own.get().byRound().forEach((round, cost) -> sums.merge(round, cost, Double::sum));
      }
    }
    // A round that only some of the cells have would look cheap.
    int whole = able.stream().mapToInt(result -> result.measured().size()).min().orElse(0);
    return Optional.of(new Rounds(sums.headMap(whole + 1)))
        .filter(rounds -> !rounds.byRound().isEmpty());
  }
}
