package dev.kvbench.result;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.Nulls;
import com.google.common.collect.Sets;
import com.google.common.math.Stats;
import dev.kvbench.model.Cell;
import dev.kvbench.model.Conditions;
import dev.kvbench.model.Metric;
import dev.kvbench.model.Outcome;
import dev.kvbench.model.Sample;
import java.util.List;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A cell with its rounds. One round that is not ok voids the figures of all the others.
 *
 * @param conditions null until a round has been measured
 */
public record CellResult(
    Cell cell,
    @JsonSetter(nulls = Nulls.SET) @Nullable Conditions conditions,
    List<Sample> samples) {
  public CellResult with(Sample sample, @Nullable Conditions seen) {
    return new CellResult(
        cell,
        seen == null ? conditions : seen,
        Stream.concat(samples.stream(), Stream.of(sample)).toList());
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

  public List<Metric> metrics() {
    return measured().stream()
        .flatMap(round -> round.iterations().keySet().stream())
        .distinct()
        .toList();
  }

  public Rounds rounds(Metric metric) {
    return sum(List.of(metric));
  }

  /** The time that rankings use: the pass, plus whatever work it put off. */
  public Rounds totalTime() {
    return sum(List.of(Metric.TIME, Metric.SETTLE));
  }

  public double diskBytes() {
    return rounds(Metric.DISK).estimate().value();
  }

  /** The size on disk as a multiple of the bare keys and values. */
  public double diskOverFlat() {
    return diskBytes() / cell.data().flatBytes();
  }

  private Rounds sum(List<Metric> metrics) {
    SortedMap<Integer, Double> byRound = new TreeMap<>();
    for (Sample sample : problem().isPresent() ? List.<Sample>of() : samples) {
      if (sample.outcome() instanceof Outcome.Measured round) {
        for (Metric metric :
            Sets.intersection(Sets.immutableEnumSet(metrics), round.iterations().keySet())) {
          byRound.merge(sample.round(), figure(round, metric), Double::sum);
        }
      }
    }
    return new Rounds(byRound);
  }

  /** The mean of a round's iterations. This is the one place that divides by the entry count. */
  private double figure(Outcome.Measured round, Metric metric) {
    double perPass = Stats.meanOf(requireNonNull(round.iterations().get(metric)));
    return metric.perEntry() ? perPass / cell.data().entries() : perPass;
  }

  private <T> Stream<T> outcomes(Class<T> type) {
    return samples.stream().map(Sample::outcome).filter(type::isInstance).map(type::cast);
  }
}
