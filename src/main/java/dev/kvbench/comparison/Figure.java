package dev.kvbench.comparison;

import static java.util.stream.Collectors.joining;

import dev.kvbench.result.CellResult;
import dev.kvbench.result.Outcome;
import dev.kvbench.result.RowKey;
import dev.kvbench.spec.Cell;
import dev.kvbench.spec.Metric;
import dev.kvbench.spec.Slice;
import dev.kvbench.stats.Change;
import dev.kvbench.stats.Estimate;
import dev.kvbench.stats.Rounds;
import dev.kvbench.stats.Unpaired;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * What a run or a JMH file has of one metric of one cell.
 *
 * @param key equal for figures of the same work
 * @param rounds one value for each round, or fork; none if there is a {@code problem}
 * @param stated in place of rounds, what a CSV file says
 */
public record Figure(
    Object key,
    Name name,
    RowKey row,
    String storeId,
    Metric metric,
    String unit,
    Rounds rounds,
    Optional<Estimate> stated,
    Optional<Outcome.Unmeasured> problem) {
  /**
   * How a figure is shown.
   *
   * @param heading what a table of them shares: the study and the data
   * @param store the store, or what stands in its place
   */
  public record Name(String heading, String store, String work) {}

  /** {@code store} is what its store is called. */
  public static Figure of(CellResult result, Metric metric, String store) {
    return of(result, metric, store, true);
  }

  /**
   * Unless {@code undisturbed}, it is as observed, for a comparison with a run that has no other.
   */
  public static Figure of(CellResult result, Metric metric, String store, boolean undisturbed) {
    Cell cell = result.cell();
    return new Figure(
        List.of(cell.with(cell.workload().untimed()), metric),
        new Name(cell.study() + ": " + cell.conditionsText(), store, cell.operation().toString()),
        RowKey.of(cell, cell.labelsAndSpread()),
        cell.store(),
        metric,
        metric.unit().toString(),
        (undisturbed
                ? result.ranked(Slice.WHOLE, metric)
                : result.rankedExactly(Slice.WHOLE, metric))
            .orElse(Rounds.of(List.of())),
        Optional.empty(),
        result.problem());
  }

  /** Its name in a table that already has the heading. */
  public String title() {
    return Stream.of(name.store, name.work, metric.toString())
        .filter(word -> !word.isEmpty())
        .collect(joining(" "));
  }

  /** Whether a ratio to it exists. */
  public boolean usable() {
    Collection<Double> values =
        stated
            .<Collection<Double>>map(known -> List.of(known.value()))
            .orElse(rounds.byRound().values());
    return !values.isEmpty()
        && values.stream().allMatch(value -> value > 0 && Double.isFinite(value));
  }

  /** Whether its store cannot do this work. */
  public boolean unsupported() {
    return problem.filter(why -> !why.fault()).isPresent();
  }

  public Estimate estimate() {
    return stated.orElseGet(rounds::estimate);
  }

  /** Why it is not usable, in a word. */
  public String status() {
    return problem
        .map(Outcome::status)
        .orElse(rounds.count() == 0 && stated.isEmpty() ? "no figure" : "zero");
  }

  /** The change to a figure of another run. Both must be usable. */
  public Change unpairedChangeTo(Figure next) {
    Direction direction = Direction.of(metric);
    return stated.isPresent()
        ? Unpaired.of(direction.costOf(estimate()), direction.costOf(next.estimate()))
        : Unpaired.of(costs(), next.costs());
  }

  Rounds costs() {
    return Direction.of(metric).costOf(rounds);
  }
}
