package dev.kvbench.compare;

import static java.util.stream.Collectors.joining;

import com.google.common.math.Stats;
import dev.kvbench.result.Outcome;
import dev.kvbench.stats.Estimate;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * What one run measured of one metric of one cell.
 *
 * @param key equal for figures of the same work
 * @param rounds one value for each round, or fork; none if there is a {@code problem}
 */
public record Figure(
    Object key,
    Name name,
    String unit,
    boolean higherIsBetter,
    List<Double> rounds,
    Optional<Outcome.Unmeasured> problem) {
  /**
   * How a figure is shown.
   *
   * @param heading what a table of them shares: the study and the data
   * @param store the store, or what stands in its place
   */
  public record Name(String heading, String store, String work, String metric) {
    /** Its name in a table that already has the heading. */
    public String inTable() {
      return Stream.of(store, work, metric).filter(word -> !word.isEmpty()).collect(joining(" "));
    }
  }

  /** Whether a ratio to it exists. */
  public boolean usable() {
    return !rounds.isEmpty()
        && rounds.stream().allMatch(value -> value > 0 && Double.isFinite(value));
  }

  public Estimate estimate() {
    return Estimate.of(rounds);
  }

  /** Why it is not usable, in a word. */
  public String status() {
    return problem.map(Outcome::status).orElse(rounds.isEmpty() ? "no figure" : "zero");
  }

  Stats logs() {
    return Stats.of(rounds.stream().mapToDouble(Math::log));
  }
}
