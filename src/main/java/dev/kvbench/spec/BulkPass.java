package dev.kvbench.spec;

import com.google.common.math.LongMath;
import dev.kvbench.model.Durability;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;

/**
 * One pass over all entries, timed by JMH.
 *
 * @param batchSize entries in each commit of the load; 0 for the store's best
 */
public record BulkPass(Operation operation, int threads, long batchSize, Durability durability)
    implements Workload {
  private static final int READ_TURNS = 20;
  private static final long REWARM_MILLIS = 20;

  private static final int LOAD_PARTS = 20;

  /** A smaller load is over too soon to divide, so a turn has whole loads. */
  private static final long LEAST_DIVIDED_BYTES = 32 << 20;

  /** While a larger load is stopped, the kernel would write its files out at no cost to it. */
  private static final long MOST_DIVIDED_BYTES = 256 << 20;

  /**
   * Whether the operation is a bulk pass with these settings. Any other setting makes it traffic.
   */
  public static boolean accepts(Operation operation, Map<String, String> settings) {
    return Operation.BULK.contains(operation)
        && !Settings.hasOtherThan(settings, Settings.BATCH_SIZE, Settings.DURABILITY);
  }

  /** Every batch larger than the data becomes the whole load, so that it is measured once. */
  public static BulkPass of(
      Operation operation, int threads, DataShape data, Map<String, String> settings) {
    return new BulkPass(
        operation,
        threads,
        Math.min(Settings.BATCH_SIZE.find(settings).orElse(0L), data.entries()),
        Settings.DURABILITY.find(settings).orElse(Durability.NONE));
  }

  /** The figures that a sample has for each iteration. */
  public Set<Metric> iterationMetrics() {
    return writes() ? Set.of(Metric.TIME, Metric.SETTLE, Metric.DISK) : Set.of(Metric.TIME);
  }

  @Override
  public <T> T match(
      Function<BulkPass, T> pass,
      Function<Traffic, T> traffic,
      Function<Replay, T> replay,
      Function<CrashRecovery, T> recovery) {
    return pass.apply(this);
  }

  @Override
  public boolean writes() {
    return operation == Operation.WRITE;
  }

  @Override
  public Optional<String> whyIgnores(Setting<?> flagged) {
    return Optional.of(
            flagged.equals(Settings.MISS)
                ? TrafficRules.NO_LOOKUPS
                : flagged.flagName()
                    + " applies to traffic, and not to bulk passes; add --read, or a study such as --study live")
        .filter(why -> flagged.scope() == Setting.Scope.TRAFFIC);
  }

  @Override
  public List<Metric> mainMetrics() {
    return writes() ? List.of(Metric.TIME, Metric.DISK) : List.of(Metric.TIME);
  }

  @Override
  public Object scheduleKey() {
    return BulkPass.class;
  }

  @Override
  public List<Turn> turns(Iterations iterations, DataShape data) {
    if (iterations.singleShot()) {
      return List.of();
    }
    if (!writes()) {
      return Collections.nCopies(
          READ_TURNS, new Turn(REWARM_MILLIS, iterations.millis() / READ_TURNS));
    }
    if (data.flatBytes() < LEAST_DIVIDED_BYTES) {
      return Collections.nCopies(2, new Turn(0, iterations.millis()));
    }
    return data.flatBytes() <= MOST_DIVIDED_BYTES
        ? Collections.nCopies(2 * LOAD_PARTS, new Turn(0, 1, LOAD_PARTS))
        : List.of(new Turn(0, iterations.millis()));
  }

  @Override
  public double leastSeconds(Iterations iterations) {
    return iterations.leastMillis() / 1e3;
  }

  @Override
  public double likelySeconds(Cell cell, Iterations iterations, SpeedModel speeds) {
    double warmup = iterations.untilSteady() ? speeds.warmup(cell) : 0;
    double measured = iterations.measured() * iterations.millis() / 1e3;
    if (writes()) {
      return warmup + Math.max(measured, speeds.load(cell));
    }
    double pass = speeds.pass(cell, operation, cell.data());
    return iterations.untilSteady()
        ? (operation.looksUp() ? speeds.audit(cell) : pass) + warmup + measured
        : 2 * pass;
  }

  @Override
  public Map<String, String> labels() {
    return batchSize == 0
        ? Map.of()
        : Map.of(Settings.BATCH_SIZE.name(), String.valueOf(batchSize));
  }

  @Override
  public Workload load() {
    return new BulkPass(Operation.WRITE, threads, batchSize, durability);
  }

  @Override
  public Object dataSetKey(Cell cell) {
    return cell.load();
  }

  @Override
  public List<Plot> charts() {
    return Plot.OF_PASSES;
  }

  @Override
  public Footprint footprint(DataShape data) {
    return Footprint.of(
        data,
        data.entries(),
        0,
        0,
        LongMath.saturatedMultiply(batchSize, data.entrySize()),
        Duration.ZERO);
  }
}
