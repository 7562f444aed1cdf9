package dev.kvbench.spec;

import dev.kvbench.model.BadInputException;
import dev.kvbench.model.Capability;
import dev.kvbench.model.Durability;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/**
 * The operations of a user's trace, played once and in order, each write with its own commit.
 *
 * @param warmupSeconds the shortest warm-up; 0 for none
 */
public record Replay(TraceFacts trace, Durability durability, long rate, double warmupSeconds)
    implements Workload {
  /** The most operations of a trace that a warm-up plays. */
  public static final long WARMUP_OPERATIONS = 20_000;

  /** The time-out allows this much for each operation, since each may be a synced commit. */
  private static final long SYNC_MILLIS = 10;

  public static Replay of(TraceFacts trace, Map<String, String> settings, Mode mode) {
    if (Settings.hasOtherThan(settings, Settings.DURABILITY, Settings.RATE)) {
      throw new BadInputException(
          "a trace takes the settings durability and rate only; leave out the others");
    }
    return new Replay(
        trace,
        Settings.DURABILITY.get(settings),
        Settings.RATE.get(settings),
        mode == Mode.SMOKETEST ? 0 : Traffic.LEAST_WARMUP_SECONDS);
  }

  /** The settings with which the traffic engine plays it. */
  public Traffic traffic() {
    return Traffic.simple(operation(), trace.mix(), Stage.LOADED, durability, 1, rate)
        .lasting(warmupSeconds, 0);
  }

  @Override
  public <T> T match(
      Function<BulkPass, T> pass,
      Function<Traffic, T> traffic,
      Function<Replay, T> replay,
      Function<CrashRecovery, T> recovery) {
    return replay.apply(this);
  }

  @Override
  public Operation operation() {
    return Operation.REPLAY;
  }

  @Override
  public boolean writes() {
    return traffic().writes();
  }

  @Override
  public List<Capability> needs() {
    return traffic().needs();
  }

  @Override
  public Optional<String> whyIgnores(Setting<?> flagged) {
    if (flagged.scope() == Setting.Scope.STORE
        || List.of(Settings.DURABILITY, Settings.RATE).contains(flagged)) {
      return Optional.empty();
    }
    return Optional.of(
        "a trace is replayed whole and as it is; leave out "
            + flagged.flagName()
            + ", and edit the file");
  }

  @Override
  public List<Metric> mainMetrics() {
    return traffic().mainMetrics();
  }

  @Override
  public Object scheduleKey() {
    return writes() ? this : Stage.LOADED;
  }

  @Override
  public double leastSeconds(Iterations iterations) {
    return warmupSeconds;
  }

  @Override
  public double likelySeconds(Cell cell, Iterations iterations, SpeedModel speeds) {
    return estimates(cell.data())
        .secondsToEnd(cell, speeds, (double) WARMUP_OPERATIONS / trace.operations());
  }

  @Override
  public Workload untimed() {
    return new Replay(trace, durability, rate, 0);
  }

  @Override
  public Procedure procedure() {
    return traffic().procedure();
  }

  @Override
  public Footprint footprint(DataShape data) {
    TrafficEstimates estimates = estimates(data);
    return new Footprint(
        trace.operations(),
        0,
        trace.longestKey(),
        trace.largestValue(),
        estimates.garbageBytes(),
        0,
        estimates.pacedTimeout().plusMillis(SYNC_MILLIS * trace.operations()));
  }

  private TrafficEstimates estimates(DataShape data) {
    return new TrafficEstimates(traffic(), data, trace.operations());
  }
}
