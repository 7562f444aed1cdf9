package dev.kvbench.model;

import com.fasterxml.jackson.annotation.JsonSubTypes;
import com.fasterxml.jackson.annotation.JsonTypeInfo;
import com.google.common.collect.ImmutableSortedMap;
import com.google.common.collect.Maps;
import java.util.Collections;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** How one round of one cell ended. */
@JsonTypeInfo(use = JsonTypeInfo.Id.NAME, property = "status")
@JsonSubTypes({
  @JsonSubTypes.Type(value = Outcome.Measured.class, name = "ok"),
  @JsonSubTypes.Type(value = Outcome.Failed.class, name = "failed"),
  @JsonSubTypes.Type(value = Outcome.TimedOut.class, name = "timeout"),
  @JsonSubTypes.Type(value = Outcome.Unsupported.class, name = "unsupported")
})
public sealed interface Outcome {
  /** The word for it in result files. */
  String status();

  /**
   * Verified figures.
   *
   * @param iterations for a bulk pass, a value for each measured iteration: nanoseconds or bytes
   *     per whole pass
   * @param figures all others, each in its metric's unit
   * @param remark why a killed store did not open; else empty
   */
  record Measured(
      Map<Metric, List<Double>> iterations, Map<Slice, Map<Metric, Double>> figures, String remark)
      implements Outcome {
    public Measured {
      iterations = ImmutableSortedMap.copyOf(iterations);
      figures = ImmutableSortedMap.copyOf(Maps.transformValues(figures, Measured::rounded));
    }

    public Measured(Map<Metric, List<Double>> iterations, Map<Slice, Map<Metric, Double>> figures) {
      this(iterations, figures, "");
    }

    /** A figure of the whole cell. */
    public Optional<Double> figure(Metric metric) {
      return Optional.ofNullable(figures.getOrDefault(Slice.WHOLE, Map.of()).get(metric));
    }

    public Measured with(Metric metric, double value) {
      Map<Metric, Double> whole = new HashMap<>(figures.getOrDefault(Slice.WHOLE, Map.of()));
      whole.put(metric, value);
      Map<Slice, Map<Metric, Double>> all = new HashMap<>(figures);
      all.put(Slice.WHOLE, whole);
      return new Measured(iterations, all, remark);
    }

    private static Map<Metric, Double> rounded(Map<Metric, Double> figures) {
      Map<Metric, Double> kept = new EnumMap<>(Metric.class);
      figures.forEach((metric, value) -> kept.put(metric, metric.unit().round(value)));
      return Collections.unmodifiableMap(kept);
    }

    @Override
    public String status() {
      return "ok";
    }
  }

  /** An outcome with a cause in place of figures. */
  sealed interface Unmeasured extends Outcome {
    String cause();

    /** Whether something went wrong, which makes the run exit 1. */
    default boolean fault() {
      return true;
    }
  }

  record Failed(String cause) implements Unmeasured {
    @Override
    public String status() {
      return "failed";
    }
  }

  record TimedOut(String cause) implements Unmeasured {
    @Override
    public String status() {
      return "timeout";
    }
  }

  record Unsupported(String cause) implements Unmeasured {
    @Override
    public String status() {
      return "unsupported";
    }

    @Override
    public boolean fault() {
      return false;
    }
  }
}
