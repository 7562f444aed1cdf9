package dev.kvbench.question.rank;

import static java.util.Objects.requireNonNull;

import dev.kvbench.result.CellResult;
import dev.kvbench.spec.Metric;
import dev.kvbench.spec.Operation;
import dev.kvbench.spec.Slice;
import dev.kvbench.stats.Groups;
import dev.kvbench.stats.Rounds;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.ToLongFunction;

/**
 * A mix of the bulk passes over one data set. It adds their times round by round, because a mean of
 * ratios would count a cheap operation as much as a costly one.
 *
 * @param weights the share of each pass; they add up to 1
 */
public record PassMix(Map<Operation, Double> weights) {
  /** Each group of passes shares its percentage equally. Empty if a group has no pass. */
  public static Optional<PassMix> of(Map<List<Operation>, Integer> percents) {
    Map<Operation, Double> weights = new LinkedHashMap<>();
    percents.forEach(
        (passes, percent) ->
            passes.forEach(pass -> weights.put(pass, percent / 100.0 / passes.size())));
    return percents.containsKey(List.<Operation>of())
        ? Optional.empty()
        : Optional.of(new PassMix(weights));
  }

  /**
   * The scans that the most stores have. One that some lack, such as a backward one, would leave
   * those unranked.
   */
  public static List<Operation> commonScans(List<CellResult> cells) {
    List<List<CellResult>> scans =
        Groups.of(
            cells.stream().filter(result -> result.cell().operation().scans()).toList(),
            result -> result.cell().operation());
    ToLongFunction<List<CellResult>> lacking =
        rivals -> rivals.stream().filter(CellResult::unsupported).count();
    long fewest = scans.stream().mapToLong(lacking).min().orElse(0);
    return scans.stream()
        .filter(rivals -> lacking.applyAsLong(rivals) == fewest)
        .map(rivals -> rivals.get(0).cell().operation())
        .sorted()
        .toList();
  }

  /** Those of one store's cells that it is made of. */
  public List<CellResult> partsAmong(List<CellResult> own) {
    return weights.keySet().stream()
        .flatMap(pass -> own.stream().filter(result -> result.cell().operation() == pass).limit(1))
        .toList();
  }

  /** Empty unless the store has the time of every pass. */
  public Optional<Rounds> timeOf(List<CellResult> own) {
    List<Rounds> times =
        partsAmong(own).stream()
            .flatMap(
                result ->
                    result
                        .ranked(Slice.WHOLE, Metric.TIME)
                        .map(
                            time ->
                                time.times(requireNonNull(weights.get(result.cell().operation()))))
                        .stream())
            .toList();
    return times.size() < weights.size() ? Optional.empty() : times.stream().reduce(Rounds::plus);
  }
}
