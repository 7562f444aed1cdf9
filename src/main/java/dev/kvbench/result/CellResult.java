package dev.kvbench.result;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.Nulls;
import com.google.common.math.Stats;
import dev.kvbench.spec.Cell;
import dev.kvbench.spec.Metric;
import dev.kvbench.spec.Slice;
import dev.kvbench.stats.Histograms;
import dev.kvbench.stats.Rounds;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A cell with its rounds. While one round is not ok, the cell has no figures.
 *
 * @param conditions null until a round has been measured
 * @param retried the failures that {@code --resume} took out of its samples, to measure them again
 * @param profile the path of its flame graph, from the run's folder; empty if it has none
 */
public record CellResult(
    Cell cell,
    @JsonSetter(nulls = Nulls.SET) @Nullable Conditions conditions,
    List<Sample> samples,
    List<Sample> retried,
    String profile) {
  public CellResult {
    Profiles.check(profile);
  }

  public CellResult(Cell cell, @Nullable Conditions conditions, List<Sample> samples) {
    this(cell, conditions, samples, List.of(), "");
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
        retried,
        profile);
  }

  public CellResult withProfile(String path) {
    return new CellResult(cell, conditions, samples, retried, path);
  }

  /** Keeps its good rounds, and makes the round that failed due again. */
  public CellResult forRetry() {
    Map<Boolean, List<Sample>> failed =
        samples.stream()
            .collect(
                Collectors.partitioningBy(
                    sample ->
                        sample.outcome() instanceof Outcome.Unmeasured problem && problem.fault()));
    return new CellResult(cell, conditions, requireNonNull(failed.get(false)), retried, profile)
        .withRetried(requireNonNull(failed.get(true)));
  }

  CellResult withRetried(List<Sample> more) {
    return new CellResult(
        cell,
        conditions,
        samples,
        Stream.concat(retried.stream(), more.stream()).toList(),
        profile);
  }

  /** The rounds whose warm-up reached its cap. */
  public long unsteadyRounds() {
    return rounds(Metric.STEADY).byRound().values().stream().filter(steady -> steady == 0).count();
  }

  /** Whether it has figures. */
  public boolean ok() {
    return !measured().isEmpty();
  }

  /** The id of its store. */
  public String store() {
    return cell.store();
  }

  public Optional<Outcome.Unmeasured> problem() {
    return outcomes(Outcome.Unmeasured.class).findFirst();
  }

  /** Whether something went wrong, which makes the run exit 1. */
  public boolean failed() {
    return problem().filter(Outcome.Unmeasured::fault).isPresent();
  }

  /** Whether its store cannot do this work here. */
  public boolean unsupported() {
    return problem().isPresent() && !failed();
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
    // A cell that was resumed or merged may have rounds of both formats, which must mean the same.
    boolean newer = outcomes(Outcome.Measured.class).anyMatch(round -> !Format1Round.isOne(round));
    return merged(slice, metric).orElseGet(() -> sum(slice, List.of(metric), newer));
  }

  /** The time that rankings use: the pass, plus whatever work it put off. */
  public Rounds totalTime() {
    return totalTime(rankedSlice(Slice.WHOLE, Metric.TIME));
  }

  /** The same without that work. */
  public Rounds timeBeforeSettling() {
    return rounds(rankedSlice(Slice.WHOLE, Metric.TIME), Metric.TIME);
  }

  /** What rankings use of a metric, if the cell has it. That is undisturbed where it is known. */
  public Optional<Rounds> ranked(Slice slice, Metric metric) {
    return rankedExactly(rankedSlice(slice, metric), metric);
  }

  /** The same, but undisturbed only if the slice says so. */
  public Optional<Rounds> rankedExactly(Slice slice, Metric metric) {
    if (!has(slice, metric)) {
      return Optional.empty();
    }
    return Optional.of(
        metric == Metric.TIME
            ? totalTime(slice)
            : merged(slice, metric).orElseGet(() -> sum(slice, List.of(metric), true)));
  }

  /** The undisturbed slice if it has this metric, and else the slice itself. */
  public Slice rankedSlice(Slice slice, Metric metric) {
    return has(slice.asUndisturbed(), metric) ? slice.asUndisturbed() : slice;
  }

  /** How long each round of traffic was measured, in nanoseconds. */
  public Rounds elapsed() {
    return sum(Slice.WHOLE, List.of(Metric.ELAPSED), true);
  }

  /** The mean over rounds of a figure that the whole cell has. */
  public double mean(Metric metric) {
    return rounds(metric).estimate().value();
  }

  /** The sum over rounds of a count; 0 if the cell lacks it. */
  public long total(Metric metric) {
    return rounds(metric).byRound().values().stream().mapToLong(Math::round).sum();
  }

  /** The mean of what rankings use of any figure; 0 if the cell lacks it. */
  public double meanOrZero(Slice slice, Metric metric) {
    return ranked(slice, metric).map(rounds -> rounds.estimate().value()).orElse(0.0);
  }

  /** The size on disk as a multiple of the bare keys and values. */
  public double diskOverFlat() {
    return mean(Metric.DISK) / cell.data().flatBytes();
  }

  /** Settling is only ever as observed. */
  private Rounds totalTime(Slice slice) {
    Rounds settling = sum(new Slice(slice.part(), slice.at()), List.of(Metric.SETTLE), true);
    return slice.undisturbed() && settling.count() > 0
        ? sum(slice, List.of(Metric.TIME), true).plus(settling)
        : sum(slice, List.of(Metric.TIME, Metric.SETTLE), true);
  }

  /** A percentile of all rounds' calls together. Format 1 and the points of a series lack them. */
  private Optional<Rounds> merged(Slice slice, Metric metric) {
    if (!Metric.PERCENTILES.contains(metric) || !has(slice, metric) || samples.size() < 2) {
      return Optional.empty();
    }
    SortedMap<Integer, String> histograms = new TreeMap<>();
    for (Outcome.Measured round : measured()) {
      String histogram = round.histograms().get(slice);
      if (histogram == null) {
        return Optional.empty();
      }
      histograms.put(histograms.size() + 1, histogram);
    }
    return Optional.of(Histograms.percentile(histograms, metric.percentile()));
  }

  /** {@code upgraded} gives a round of format 1 the meaning that its figures have today. */
  private Rounds sum(Slice slice, List<Metric> metrics, boolean upgraded) {
    SortedMap<Integer, Double> byRound = new TreeMap<>();
    for (Sample sample : problem().isPresent() ? List.<Sample>of() : samples) {
      if (sample.outcome() instanceof Outcome.Measured round) {
        metrics.stream()
            .flatMap(
                metric ->
                    Stream.ofNullable(
                        upgraded && Format1Round.isOne(round)
                            ? new Format1Round(cell, round).figure(slice, metric)
                            : figure(round, slice, metric)))
            .forEach(figure -> byRound.merge(sample.round(), figure, Double::sum));
      }
    }
    return new Rounds(byRound);
  }

  /** For a bulk pass, the mean of a round's iterations. Only here is it divided by the entries. */
  private @Nullable Double figure(Outcome.Measured round, Slice slice, Metric metric) {
    List<Double> passes = slice.equals(Slice.WHOLE) ? round.iterations().get(metric) : null;
    if (passes == null) {
      return round.figure(slice, metric);
    }
    return Stats.meanOf(passes) / (metric == Metric.DISK ? 1 : cell.data().entries());
  }

  private <T> Stream<T> outcomes(Class<T> type) {
    return samples.stream().map(Sample::outcome).filter(type::isInstance).map(type::cast);
  }
}
