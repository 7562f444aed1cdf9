package dev.kvbench.result;

import com.fasterxml.jackson.annotation.JsonTypeInfo;
import com.fasterxml.jackson.annotation.JsonTypeName;
import com.google.common.collect.ImmutableSortedMap;
import com.google.common.collect.Maps;
import dev.kvbench.spec.Metric;
import dev.kvbench.spec.ServiceLevel;
import dev.kvbench.spec.Slice;
import java.util.Collections;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** How one round of one cell ended. */
@JsonTypeInfo(use = JsonTypeInfo.Id.NAME, property = "status")
public sealed interface Outcome {
  /** The word for it in result files. */
  default String status() {
    return getClass().getAnnotation(JsonTypeName.class).value();
  }

  /**
   * Verified figures.
   *
   * @param iterations for a bulk pass, a value for each measured iteration: nanoseconds or bytes
   *     per whole pass
   * @param figures all others, each in its metric's unit
   * @param histograms for traffic, the latencies in HdrHistogram's compressed form, in Base64
   * @param remark why a killed store did not open; else empty
   * @param probes for a search, those at a set rate, in the order in which they ran
   */
  @JsonTypeName("ok")
  record Measured(
      Map<Metric, List<Double>> iterations,
      Map<Slice, Map<Metric, Double>> figures,
      Map<Slice, String> histograms,
      String remark,
      List<Probe> probes,
      Breakdown breakdown)
      implements Outcome {
    public Measured {
      iterations = ImmutableSortedMap.copyOf(iterations);
      histograms = ImmutableSortedMap.copyOf(histograms);
      figures = ImmutableSortedMap.copyOf(Maps.transformValues(figures, Measured::rounded));
    }

    public Measured(Map<Metric, List<Double>> iterations, Map<Slice, Map<Metric, Double>> figures) {
      this(iterations, figures, Map.of(), "");
    }

    public Measured(
        Map<Metric, List<Double>> iterations,
        Map<Slice, Map<Metric, Double>> figures,
        Map<Slice, String> histograms,
        String remark) {
      this(iterations, figures, histograms, remark, List.of(), Breakdown.NONE);
    }

    /** The latencies that a service level limits. Traffic with one kind of call has no parts. */
    public List<String> histogramsFor(ServiceLevel level) {
      return slicesFor(level).flatMap(slice -> Stream.ofNullable(histograms.get(slice))).toList();
    }

    /** The same without the machine's delays or, where those are not known, as observed. */
    public List<String> undisturbedFor(ServiceLevel level) {
      return slicesFor(level)
          .flatMap(
              slice ->
                  Stream.ofNullable(
                      histograms.getOrDefault(slice.asUndisturbed(), histograms.get(slice))))
          .toList();
    }

    private Stream<Slice> slicesFor(ServiceLevel level) {
      return level.parts().isEmpty()
              || histograms.keySet().stream().allMatch(slice -> slice.part() == null)
          ? Stream.of(Slice.WHOLE)
          : level.parts().stream().map(part -> new Slice(part, null));
    }

    /**
     * A figure of the whole cell without the machine's delays or, if it has none such, as observed.
     */
    public Optional<Double> undisturbed(Metric metric) {
      return Optional.ofNullable(figure(Slice.WHOLE.asUndisturbed(), metric))
          .or(() -> figure(metric));
    }

    /** A figure of the whole cell. */
    public Optional<Double> figure(Metric metric) {
      return Optional.ofNullable(figure(Slice.WHOLE, metric));
    }

    public @Nullable Double figure(Slice slice, Metric metric) {
      return figures.getOrDefault(slice, Map.of()).get(metric);
    }

    public Measured with(Metric metric, double value) {
      Map<Metric, Double> whole = new HashMap<>(figures.getOrDefault(Slice.WHOLE, Map.of()));
      whole.put(metric, value);
      Map<Slice, Map<Metric, Double>> all = new HashMap<>(figures);
      all.put(Slice.WHOLE, whole);
      return new Measured(iterations, all, histograms, remark, probes, breakdown);
    }

    public Measured with(Breakdown other) {
      return new Measured(iterations, figures, histograms, remark, probes, other);
    }

    private static Map<Metric, Double> rounded(Map<Metric, Double> figures) {
      Map<Metric, Double> kept = new EnumMap<>(Metric.class);
      figures.forEach((metric, value) -> kept.put(metric, metric.unit().round(value)));
      return Collections.unmodifiableMap(kept);
    }
  }

  /** An outcome with a cause in place of figures. */
  sealed interface Unmeasured extends Outcome {
    String cause();

    /** The files that tell more, by their paths from the run's folder. */
    default List<String> logs() {
      return List.of();
    }

    /** The cause, and where to look. */
    default String explanation() {
      return cause() + (logs().isEmpty() ? "" : " (see " + String.join(" and ", logs()) + ")");
    }

    /** The status and the explanation. */
    default String reason() {
      return status() + ": " + explanation();
    }

    /** Whether something went wrong, which makes the run exit 1. */
    default boolean fault() {
      return true;
    }
  }

  @JsonTypeName("failed")
  record Failed(String cause, List<String> logs) implements Unmeasured {
    public Failed(String cause) {
      this(cause, List.of());
    }
  }

  @JsonTypeName("timeout")
  record TimedOut(String cause, List<String> logs) implements Unmeasured {
    public TimedOut(String cause) {
      this(cause, List.of());
    }
  }

  @JsonTypeName("unsupported")
  record Unsupported(String cause) implements Unmeasured {

    @Override
    public boolean fault() {
      return false;
    }
  }
}
