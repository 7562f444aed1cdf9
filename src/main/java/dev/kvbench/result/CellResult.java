package dev.kvbench.result;

import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.Nulls;
import com.google.common.math.Stats;
import dev.kvbench.model.Cell;
import dev.kvbench.model.Conditions;
import dev.kvbench.model.Metric;
import dev.kvbench.model.Outcome;
import dev.kvbench.model.Sample;
import dev.kvbench.model.Slice;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A cell with its rounds. One round that is not ok voids the figures of all the others.
 *
 * @param conditions null until a round has been measured
 * @param profile the path of its flame graph, from the run's folder; empty if it has none
 */
public record CellResult(
    Cell cell,
    @JsonSetter(nulls = Nulls.SET) @Nullable Conditions conditions,
    List<Sample> samples,
    String profile) {
  public CellResult {
    Profiles.check(profile);
  }

  public CellResult(Cell cell, @Nullable Conditions conditions, List<Sample> samples) {
    this(cell, conditions, samples, "");
  }

  /** The highest that any round of any of these cells saw of a figure. */
  public static Optional<Double> highest(List<CellResult> cells, Metric metric) {
    return cells.stream()
        .flatMap(result -> result.rounds(metric).byRound().values().stream())
        .max(Comparator.naturalOrder());
  }

  public CellResult with(Sample sample, @Nullable Conditions seen) {
    return new CellResult(
        cell,
        seen == null ? conditions : seen,
        Stream.concat(samples.stream(), Stream.of(sample)).toList(),
        profile);
  }

  public CellResult withProfile(String path) {
    return new CellResult(cell, conditions, samples, path);
  }

  /** The rounds whose warm-up reached its cap. */
  public long unsteadyRounds() {
    return rounds(Metric.STEADY).byRound().values().stream().filter(steady -> steady == 0).count();
  }

  /** Whether it has figures. */
  public boolean ok() {
    return !measured().isEmpty();
  }

  public Optional<Outcome.Unmeasured> problem() {
    return outcomes(Outcome.Unmeasured.class).findFirst();
  }

  /** The rounds that count. */
  public List<Outcome.Measured> measured() {
    return problem().isPresent() ? List.of() : outcomes(Outcome.Measured.class).toList();
  }

  /** What it has figures of, in order. */
  public List<Slice> slices() {
    return Stream.concat(
            Stream.of(Slice.WHOLE),
            measured().stream().limit(1).flatMap(round -> round.figures().keySet().stream()))
        .distinct()
        .filter(slice -> !metrics(slice).isEmpty())
        .toList();
  }

  public List<Metric> metrics(Slice slice) {
    return Stream.of(Metric.values()).filter(metric -> has(slice, metric)).toList();
  }

  /** Whether every round has this figure. A mean over only the rounds that do would be biased. */
  public boolean has(Slice slice, Metric metric) {
    List<Outcome.Measured> rounds = measured();
    return !rounds.isEmpty()
        && rounds.stream().allMatch(round -> figure(round, slice, metric) != null);
  }

  public Rounds rounds(Metric metric) {
    return rounds(Slice.WHOLE, metric);
  }

  public Rounds rounds(Slice slice, Metric metric) {
    return sum(slice, List.of(metric));
  }

  /** The time that rankings use: the pass, plus whatever work it put off. */
  public Rounds totalTime() {
    return sum(Slice.WHOLE, List.of(Metric.TIME, Metric.SETTLE));
  }

  /** What rankings use of a metric, if the cell has it. */
  public Optional<Rounds> ranked(Slice slice, Metric metric) {
    if (!has(slice, metric)) {
      return Optional.empty();
    }
    return Optional.of(
        slice.equals(Slice.WHOLE) && metric == Metric.TIME ? totalTime() : rounds(slice, metric));
  }

  public double diskBytes() {
    return rounds(Metric.DISK).estimate().value();
  }

  /** The size on disk as a multiple of the bare keys and values. */
  public double diskOverFlat() {
    return diskBytes() / cell.data().flatBytes();
  }

  private Rounds sum(Slice slice, List<Metric> metrics) {
    SortedMap<Integer, Double> byRound = new TreeMap<>();
    for (Sample sample : problem().isPresent() ? List.<Sample>of() : samples) {
      if (sample.outcome() instanceof Outcome.Measured round) {
        metrics.stream()
            .flatMap(metric -> Stream.ofNullable(figure(round, slice, metric)))
            .forEach(figure -> byRound.merge(sample.round(), figure, Double::sum));
      }
    }
    return new Rounds(byRound);
  }

  /** For a bulk pass, the mean of a round's iterations. Only here is it divided by the entries. */
  private @Nullable Double figure(Outcome.Measured round, Slice slice, Metric metric) {
    List<Double> passes = slice.equals(Slice.WHOLE) ? round.iterations().get(metric) : null;
    if (passes == null) {
      return round.figures().getOrDefault(slice, Map.of()).get(metric);
    }
    return Stats.meanOf(passes) / (metric == Metric.DISK ? 1 : cell.data().entries());
  }

  private <T> Stream<T> outcomes(Class<T> type) {
    return samples.stream().map(Sample::outcome).filter(type::isInstance).map(type::cast);
  }
}
