package dev.kvbench.spec;

import com.google.common.primitives.Doubles;
import dev.kvbench.text.Counts;
import org.jspecify.annotations.Nullable;

/**
 * The store that the others of a run are compared with.
 *
 * @param percent how much worse than it a figure may be
 * @param gates whether the user set that threshold, so that it decides the rounds and the exit code
 */
public record Baseline(String store, double percent, boolean gates) {

  public static final double USUAL_PERCENT = 5;

  /** A change that lies this near to the threshold gets no further rounds. */
  public Precision usualPrecision() {
    return new Precision(Doubles.constrainToRange(percent / 5, 0.1, 100), false);
  }

  /** As it is typed. */
  public String threshold() {
    return Counts.plain(percent) + "%";
  }

  /** For a message that says how two runs differ. */
  public static String flagsOf(@Nullable Baseline baseline) {
    return baseline == null
        ? "not given"
        : baseline.store + (baseline.gates ? " with --fail-above " + baseline.threshold() : "");
  }
}
