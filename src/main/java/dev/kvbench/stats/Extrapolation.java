package dev.kvbench.stats;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Iterables;
import com.google.common.collect.Lists;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.function.DoubleUnaryOperator;
import org.apache.commons.math3.stat.regression.SimpleRegression;

/**
 * A figure at a size beyond those at which it was measured. Each round is extended by several
 * models. The value is the first model's, and the interval spans the intervals of all, since the
 * choice of model is the larger doubt. No model may give less than the largest size measured.
 *
 * @param ladder the figure at each of two sizes or more
 */
public record Extrapolation(SortedMap<Long, Rounds> ladder) {
  private static final DoubleUnaryOperator AS_IT_IS = DoubleUnaryOperator.identity();

  /** A straight line through the last {@code points} sizes, on these scales. */
  private record Model(int points, DoubleUnaryOperator ofSize, boolean logOfFigure) {}

  /** For an amount such as bytes, which has a fixed part and a part for each entry. */
  public Estimate ofTotal(long size) {
    return at(
        size, List.of(new Model(ladder.size(), AS_IT_IS, false), new Model(2, AS_IT_IS, false)));
  }

  /** For a time per entry. It grows with the depth of a tree, or as a power, or not at all. */
  public Estimate ofEach(long size) {
    return at(
        size,
        List.of(
            new Model(ladder.size(), StrictMath::log, false),
            new Model(2, StrictMath::log, false),
            new Model(ladder.size(), StrictMath::log, true),
            new Model(1, AS_IT_IS, false)));
  }

  private Estimate at(long size, List<Model> models) {
    List<Integer> rounds =
        ladder.values().iterator().next().byRound().keySet().stream()
            .filter(
                round ->
                    ladder.values().stream()
                        .allMatch(figure -> figure.byRound().containsKey(round)))
            .toList();
    List<Estimate> estimates =
        models.stream()
            .map(model -> Estimate.of(Lists.transform(rounds, round -> extend(model, round, size))))
            .toList();
    Estimate.Interval span =
        new Estimate.Interval(
            estimates.stream().mapToDouble(Estimate::low).min().orElseThrow(),
            estimates.stream().mapToDouble(Estimate::high).max().orElseThrow());
    return new Estimate(
        estimates.get(0).value(),
        Optional.of(span).filter(range -> rounds.size() > 1 && range.low() < range.high()));
  }

  private double extend(Model model, int round, long size) {
    SimpleRegression line = new SimpleRegression();
    double last = 0;
    for (Map.Entry<Long, Rounds> point :
        Iterables.skip(ladder.entrySet(), ladder.size() - model.points())) {
      last = requireNonNull(point.getValue().byRound().get(round));
      line.addData(
          model.ofSize().applyAsDouble((double) point.getKey()),
          model.logOfFigure() ? StrictMath.log(last) : last);
    }
    double fitted = line.predict(model.ofSize().applyAsDouble((double) size));
    // One point gives no line.
    return Double.isNaN(fitted)
        ? last
        : Math.max(last, model.logOfFigure() ? StrictMath.exp(fitted) : fitted);
  }
}
