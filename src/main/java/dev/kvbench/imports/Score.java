package dev.kvbench.imports;

import dev.kvbench.spec.Metric;
import dev.kvbench.spec.Operation;
import dev.kvbench.text.Counts;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/**
 * One JMH result in kvbench's terms.
 *
 * @param pass what it passed over, if it is a store's benchmark; its times are then per entry
 * @param options its other parameters
 * @param forks each fork's mean, in the unit of {@code primary}
 */
public record Score(
    String benchmark,
    Optional<Pass> pass,
    String mode,
    int threads,
    Map<String, String> options,
    Reading primary,
    Map<String, Reading> secondary,
    List<Double> forks) {
  /** Tells apart results that a file has more than once, from the second on. */
  static final String REPEAT = "repeat";

  /** The last three are as the file has them, and empty where it does not say. */
  public record Pass(
      String store,
      String label,
      Operation operation,
      long entries,
      String keys,
      String valueSize,
      String order) {
    public String dataText() {
      return (keys.isEmpty() ? "" : keys + " keys, ")
          + (order.isEmpty() ? "" : order + " order, ")
          + Counts.format(entries)
          + (valueSize.isEmpty() ? " entries" : " x " + valueSize + " B");
    }
  }

  /** Equal for results that measured the same, in the same way. */
  public Object identity() {
    return List.of(pass.isPresent() ? pass.get() : benchmark, mode, threads, options);
  }

  /** A score of zero is one that a CSV file's six decimals could not hold. */
  public boolean ok() {
    return primary.value() > 0 && Double.isFinite(primary.value());
  }

  /** What its primary figure is. A store's throughput has been turned into a time. */
  public Metric metric() {
    return pass.isEmpty() && mode.equals("thrpt") ? Metric.THROUGHPUT : Metric.TIME;
  }

  Score asRepeat(int count) {
    Map<String, String> more = new TreeMap<>(options);
    more.put(REPEAT, String.valueOf(count));
    return new Score(benchmark, pass, mode, threads, more, primary, secondary, forks);
  }
}
