package dev.kvbench.spec;

import com.fasterxml.jackson.annotation.JsonTypeInfo;
import com.fasterxml.jackson.annotation.JsonTypeName;
import com.google.common.primitives.Doubles;
import dev.kvbench.text.Counts;
import java.util.Optional;

/**
 * What a run is asked. Each kind has a package under {@code dev.kvbench.question} that answers it.
 */
@JsonTypeInfo(use = JsonTypeInfo.Id.NAME, property = "kind")
public sealed interface Question {
  /** The word for it in files. */
  default String kind() {
    return getClass().getAnnotation(JsonTypeName.class).value();
  }

  /** The store that all others are held against, if there is one. */
  default Optional<String> reference() {
    return Optional.empty();
  }

  /** Which store is best? */
  @JsonTypeName("rank")
  record Rank() implements Question {}

  /**
   * Is any store worse than the baseline?
   *
   * @param percent how much worse a figure may be
   * @param enforced whether the user set that threshold, so that it decides the rounds and the exit
   *     code
   */
  @JsonTypeName("gate")
  record Gate(String baseline, double percent, boolean enforced) implements Question {
    public static final double USUAL_PERCENT = 5;

    @Override
    public Optional<String> reference() {
      return Optional.of(baseline);
    }

    /** A change that lies this near to the threshold gets no further rounds. */
    public double usualPrecision() {
      return Doubles.constrainToRange(percent / 5, 0.1, 100);
    }

    /** As it is typed. */
    public String threshold() {
      return Counts.plain(percent) + "%";
    }
  }

  /** Which stores meet the service levels of their cells? */
  @JsonTypeName("service-level")
  record ServiceLevels() implements Question {}

  /** Do the options that a search found beat the defaults of this store? */
  @JsonTypeName("tune")
  record Tune(String store, Tuning search) implements Question {
    @Override
    public Optional<String> reference() {
      return Optional.of(store);
    }
  }

  /** What would each store take at a larger size? */
  @JsonTypeName("projection")
  record Projection() implements Question {}

  /** What does each store keep when it is killed? */
  @JsonTypeName("recovery")
  record Recovery() implements Question {}

  /** Do the stores work on this machine? */
  @JsonTypeName("smoketest")
  record Smoketest() implements Question {}
}
