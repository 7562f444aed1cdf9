package dev.kvbench.compare;

import static java.util.stream.Collectors.joining;

import com.google.common.math.Stats;
import dev.kvbench.result.Outcome;
import dev.kvbench.result.RowKey;
import dev.kvbench.stats.Estimate;
import dev.kvbench.stats.Welch;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * What one run measured of one metric of one cell.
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
    String unit,
    boolean higherIsBetter,
    List<Double> rounds,
    Optional<Estimate> stated,
    Optional<Outcome.Unmeasured> problem) {
  /**
   * How a figure is shown.
   *
   * @param heading what a table of them shares: the study and the data
   * @param store the store, or what stands in its place
   */
  public record Name(String heading, String store, String work, String metric) {
    public String withoutMetric() {
      return (store + " " + work).strip();
    }

    /** Its name in a table that already has the heading. */
    public String inTable() {
      return Stream.of(store, work, metric).filter(word -> !word.isEmpty()).collect(joining(" "));
    }
  }

  /** Whether a ratio to it exists. */
  public boolean usable() {
    List<Double> values = stated.map(known -> List.of(known.value())).orElse(rounds);
    return !values.isEmpty()
        && values.stream().allMatch(value -> value > 0 && Double.isFinite(value));
  }

  public Estimate estimate() {
    return stated.orElseGet(() -> Estimate.of(rounds));
  }

  /** Why it is not usable, in a word. */
  public String status() {
    return problem
        .map(Outcome::status)
        .orElse(rounds.isEmpty() && stated.isEmpty() ? "no figure" : "zero");
  }

  /** The test of another figure's ratio to this one. */
  Optional<Welch> test(Figure next) {
    return stated.isPresent()
        ? Welch.ofIntervals(estimate(), next.estimate())
        : Welch.of(logs(), next.logs());
  }

  private Stats logs() {
    return Stats.of(rounds.stream().mapToDouble(Math::log));
  }
}
