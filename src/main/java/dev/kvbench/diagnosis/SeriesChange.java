package dev.kvbench.diagnosis;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Maps;
import com.google.common.math.Quantiles;
import dev.kvbench.comparison.Direction;
import dev.kvbench.result.CellResult;
import dev.kvbench.spec.Operation;
import dev.kvbench.spec.Plot;
import dev.kvbench.stats.Rounds;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.ToDoubleFunction;

/**
 * How a figure moved within a round: the last quarter over the first where the store grew, else the
 * worst point over the median one.
 */
public record SeriesChange(CellResult result, Rounds rounds) {
  /** It is worked out within each round, because a mean over rounds would smooth a stall away. */
  public static Optional<SeriesChange> of(CellResult result, Plot plot) {
    return of(
        result,
        plot,
        values ->
            result.cell().operation() == Operation.GROW
                ? lastOverFirst(values)
                : Collections.max(values, Direction.of(plot.metric()).bestFirst())
                    / median(values));
  }

  /** The cost in the last quarter of a round over that in the first. */
  public static Optional<SeriesChange> slowdownOf(CellResult result, Plot plot) {
    return of(
        result,
        plot,
        values ->
            Direction.of(plot.metric()) == Direction.HIGHER
                ? 1 / lastOverFirst(values)
                : lastOverFirst(values));
  }

  private static Optional<SeriesChange> of(
      CellResult result, Plot plot, ToDoubleFunction<List<Double>> change) {
    List<Rounds> points =
        result.slices().stream()
            .filter(slice -> slice.at() != null && slice.part() == plot.part())
            .flatMap(slice -> result.ranked(slice, plot.metric()).stream())
            .toList();
    if (points.size() < 2) {
      return Optional.empty();
    }
    Map<Integer, Double> ratios =
        Maps.toMap(
            points.get(0).byRound().keySet(),
            round ->
                change.applyAsDouble(
                    points.stream()
                        .map(point -> requireNonNull(point.byRound().get(round)))
                        .toList()));
    return ratios.values().stream().allMatch(Double::isFinite)
        ? Optional.of(new SeriesChange(result, new Rounds(new TreeMap<>(ratios))))
        : Optional.empty();
  }

  public double ratio() {
    return rounds.estimate().value();
  }

  private static double lastOverFirst(List<Double> values) {
    int quarter = Math.max(1, values.size() / 4);
    return median(values.subList(values.size() - quarter, values.size()))
        / median(values.subList(0, quarter));
  }

  private static double median(List<Double> values) {
    return Quantiles.median().compute(values);
  }
}
