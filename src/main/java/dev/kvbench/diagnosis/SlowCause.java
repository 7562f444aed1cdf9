package dev.kvbench.diagnosis;

import dev.kvbench.question.level.ServiceVerdicts;
import dev.kvbench.result.CellResult;
import dev.kvbench.spec.Cause;
import dev.kvbench.spec.Metric;
import dev.kvbench.spec.Part;
import dev.kvbench.spec.Slice;
import dev.kvbench.stats.Rounds;
import java.util.EnumMap;
import java.util.Map;
import java.util.Optional;

/** The main cause of a cell's slow calls. */
public final class SlowCause {
  /** The machine is the cause if it made the p99 this many times as long. */
  private static final double MACHINE_FACTOR = 5;

  /** A cause that takes less of the time does not explain why a store fell behind. */
  private static final double LEAST_SHARE = 0.25;

  private SlowCause() {}

  /** Empty if it had no slow calls, or was measured before their causes were recorded. */
  public static Optional<Cause> of(CellResult result) {
    if (!result.ok()) {
      return Optional.empty();
    }
    boolean machine =
        result.cell().workload().procedure().slo().isEmpty()
            ? p99(result, Slice.WHOLE)
                .flatMap(
                    observed ->
                        p99(result, Slice.WHOLE.asUndisturbed())
                            .filter(own -> observed > MACHINE_FACTOR * own))
                .isPresent()
            : ServiceVerdicts.missedByTheMachine(result);
    return machine ? Optional.of(Cause.MACHINE) : ofTheStore(result);
  }

  /** The same for the calls that are slow on an undisturbed machine too. */
  public static Optional<Cause> ofTheStore(CellResult result) {
    Map<Cause, Long> nanos = new EnumMap<>(Cause.class);
    result
        .measured()
        .forEach(
            round ->
                round
                    .breakdown()
                    .slowCalls()
                    .forEach((cause, sum) -> nanos.merge(cause, sum, Long::sum)));
    return nanos.entrySet().stream()
        .max(Map.Entry.comparingByValue())
        .map(Map.Entry::getKey)
        .map(cause -> cause == Cause.COMMIT && engineStalled(result) ? Cause.STALL : cause)
        .map(cause -> onlyAddedToABacklog(result, cause) ? Cause.SATURATION : cause);
  }

  /** The time that a round spent in commits. */
  public static double commitNanos(CellResult result) {
    Slice commits = new Slice(Part.COMMIT, null);
    return result.meanOrZero(commits, Metric.TIME) * result.meanOrZero(commits, Metric.SAMPLES);
  }

  /** A saturated store never works off a backlog, so any small delay would seem to be its cause. */
  private static boolean onlyAddedToABacklog(CellResult result, Cause cause) {
    if ((cause != Cause.GC && cause != Cause.COMMIT) || !ServiceVerdicts.fellBehind(result)) {
      return false;
    }
    double nanos =
        cause == Cause.GC
            ? result.meanOrZero(Slice.WHOLE, Metric.GC_PAUSED)
            : commitNanos(result) / result.cell().threads();
    return nanos < LEAST_SHARE * result.elapsed().estimate().value();
  }

  /** An engine that slows writers down on purpose does so in their commits. */
  private static boolean engineStalled(CellResult result) {
    return result.meanOrZero(Slice.WHOLE, Metric.STALLED) > commitNanos(result) / 2;
  }

  private static Optional<Double> p99(CellResult result, Slice slice) {
    return result.rankedExactly(slice, Metric.P99).map(Rounds::estimate).map(mean -> mean.value());
  }
}
