package dev.kvbench.spec;

import com.google.common.collect.ImmutableMap;
import com.google.common.collect.Maps;
import dev.kvbench.model.BadInputException;
import dev.kvbench.model.Capability;
import dev.kvbench.model.Durability;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;

/**
 * A generated mix of operations, with the latency of each recorded. {@link Settings} describes the
 * fields.
 *
 * @param warmupSeconds the shortest warm-up; 0 for none
 */
public record Traffic(
    Operation operation,
    int threads,
    Mix mix,
    Stage stage,
    boolean cold,
    Durability durability,
    long batchSize,
    long rate,
    long writer,
    double warmupSeconds,
    double seconds,
    boolean series)
    implements Workload {
  /** A warm-up ends after this long, even if the JIT is still busy. */
  public static final double WARMUP_CAP_SECONDS = 8;

  /** The most entries of the small store on which some traffic is warmed up. */
  public static final long WARMUP_ENTRIES = 10_000;

  public static final double SMOKETEST_SECONDS = 0.1;
  static final double LEAST_WARMUP_SECONDS = 2;
  static final String NO_LOOKUPS =
      "--miss is a share of the reads of generated traffic, and these cells have none; add --read, or leave it out";

  /** Stores are sized for this many operations a second. A faster store ends early. */
  private static final long TOP_RATE = 5_000_000;

  public static Traffic of(Operation operation, int threads, Map<String, String> given, Mode mode) {
    require(
        !given.containsKey(Settings.AGE.name()),
        "ageSeconds goes with the operation recover only; leave it out");
    Map<String, String> settings = new HashMap<>(operation.trafficDefaults());
    settings.putAll(given);
    boolean smoketest = mode == Mode.SMOKETEST;
    double seconds =
        Settings.SECONDS
            .find(settings)
            .orElse(smoketest ? SMOKETEST_SECONDS : Settings.SECONDS.get(settings));
    return new Traffic(
            operation,
            threads,
            Mix.of(settings, operation == Operation.READ_SEQ),
            Settings.STAGE.get(settings),
            Settings.CACHE.get(settings).equals("cold"),
            Settings.DURABILITY.get(settings),
            Settings.BATCH_SIZE.get(settings),
            Settings.RATE.get(settings),
            Settings.WRITER.get(settings),
            smoketest ? 0 : Math.min(LEAST_WARMUP_SECONDS, seconds / 2),
            seconds,
            Settings.SERIES.get(settings))
        .checked();
  }

  /** One thread with a warm cache, and no duration yet. */
  static Traffic simple(
      Operation operation, Mix mix, Stage stage, Durability durability, long batchSize, long rate) {
    return new Traffic(
        operation, 1, mix, stage, false, durability, batchSize, rate, 0, 0, 0, false);
  }

  public Traffic lasting(double warmup, double measured) {
    return new Traffic(
        operation,
        threads,
        mix,
        stage,
        cold,
        durability,
        batchSize,
        rate,
        writer,
        warmup,
        measured,
        series);
  }

  /** The traffic of the background writer. */
  public Traffic ofWriter() {
    Mix updates = new Mix(Map.of(Action.UPDATE, 100.0), 0, mix.distribution(), 0, 0, false);
    return simple(Operation.UPDATE, updates, stage, durability, batchSize, writer);
  }

  /** Whether it has more than one kind of call. */
  public boolean hasParts() {
    return writes()
        || mix.percents().size() > 1
        || (mix.missPercent() > 0 && mix.missPercent() < 100);
  }

  /**
   * Whether it ends when all is played, all is inserted or half is deleted, and not after a time.
   */
  public boolean finite() {
    return operation == Operation.REPLAY
        || stage == Stage.EMPTY
        || mix.percentOf(Action.DELETE) > mix.percentOf(Action.INSERT);
  }

  /** The most entries that it may add to a loaded store. */
  public long room() {
    double longest = (warmupSeconds > 0 ? WARMUP_CAP_SECONDS : 0) + seconds;
    double operations = longest * (rate > 0 ? rate : TOP_RATE) + 2.0 * batchSize;
    // At a set rate it gets twice the expected inserts, so that chance does not end it early.
    double margin = rate > 0 ? 2 : 1;
    return stage == Stage.EMPTY
        ? 0
        : (long) Math.ceil(margin * operations * mix.percentOf(Action.INSERT) / 100);
  }

  @Override
  public <T> T match(
      Function<BulkPass, T> pass,
      Function<Traffic, T> traffic,
      Function<Replay, T> replay,
      Function<CrashRecovery, T> recovery) {
    return traffic.apply(this);
  }

  @Override
  public boolean writes() {
    return mix.writes() || writer > 0;
  }

  @Override
  public List<Capability> needs() {
    Map<Capability, Boolean> needed =
        ImmutableMap.of(
            Capability.ORDERED, mix.has(Action.SCAN) || operation.scans(),
            Capability.DELETE,
                mix.has(Action.DELETE) || stage == Stage.DELETED || stage == Stage.COMPACTED,
            Capability.COMPACT, stage == Stage.COMPACTED,
            Capability.CONCURRENT_READERS, threads > 1 || writer > 0);
    return List.copyOf(Maps.filterValues(needed, Boolean.TRUE::equals).keySet());
  }

  @Override
  public Optional<String> whyIgnores(Setting<?> flagged) {
    if (flagged.equals(Settings.MISS)
        && !(mix.has(Action.READ)
            && Set.of(Operation.READ_KEY, Operation.MIXED, Operation.GROW).contains(operation))) {
      return Optional.of(NO_LOOKUPS);
    }
    return Optional.of(
            "these cells end when their inserts or deletes are done; leave out --seconds, and size them with --entries")
        .filter(why -> flagged.equals(Settings.SECONDS) && finite());
  }

  @Override
  public boolean takes(Setting<?> flagged) {
    // The seconds also size the warm-up and the room for inserts.
    return flagged.equals(Settings.SECONDS) || whyIgnores(flagged).isEmpty();
  }

  @Override
  public List<Metric> mainMetrics() {
    if (mix.scansAll()) {
      return List.of(Metric.TIME);
    }
    // At a set rate, throughput only repeats that rate.
    return rate > 0 ? List.of(Metric.P99) : List.of(Metric.THROUGHPUT, Metric.P99);
  }

  @Override
  public Object comparisonKey() {
    return changesFiles() ? this : stage;
  }

  @Override
  public Object dataSetKey(Cell cell) {
    StoreSpec store = cell.storeSpec();
    return changesFiles()
        ? cell
        : List.of(
            cell.study(),
            store.id(),
            store.options(),
            store.cacheBudget(),
            cell.data(),
            cell.compressible(),
            durability,
            stage);
  }

  @Override
  public double leastSeconds(Iterations iterations) {
    return warmupSeconds + timeLimit();
  }

  @Override
  public double likelySeconds(Cell cell, Iterations iterations, SpeedModel speeds) {
    return finite()
        ? estimates(cell.data())
            .secondsToEnd(cell, speeds, (double) WARMUP_ENTRIES / cell.data().entries())
        : speeds.audit(cell)
            + seconds
            + (warmupSeconds > 0 ? Math.max(warmupSeconds, speeds.warmup(cell)) : 0);
  }

  @Override
  public double timeLimit() {
    return finite() ? 0 : seconds;
  }

  @Override
  public Workload untimed() {
    return lasting(0, 0);
  }

  @Override
  public void check(Cell cell) {
    require(
        cell.data().valueSizes().smallest() >= Long.BYTES,
        "the values of study "
            + cell.study()
            + " carry their version, which takes 8 bytes; raise --value-size or valueSize");
    cell.data().keys().mustHold(cell.capacity() + (room() > 0 ? cell.data().entries() : 0));
  }

  @Override
  public long operations(DataShape data) {
    // It ends when all entries are inserted or half are deleted, and only those two change the
    // count.
    double gain = (mix.percentOf(Action.INSERT) - mix.percentOf(Action.DELETE)) / 100;
    return finite()
        ? (long) Math.ceil(data.entries() / (gain > 0 ? gain : -2 * gain))
        : data.entries();
  }

  @Override
  public long addedEntries(DataShape data) {
    return room();
  }

  @Override
  public long garbageBytes(DataShape data) {
    return estimates(data).garbageBytes();
  }

  @Override
  public Duration extraTimeout(DataShape data) {
    return estimates(data).pacedTimeout();
  }

  /** Cold traffic only reads, but it reopens its store hundreds of times. */
  private boolean changesFiles() {
    return writes() || cold;
  }

  private TrafficEstimates estimates(DataShape data) {
    return new TrafficEstimates(this, data, operations(data));
  }

  private Traffic checked() {
    boolean alone = threads == 1 && writer == 0;
    require(
        batchSize <= DataShape.MAX_ENTRIES, "batchSize cannot be 'all' in traffic; give a count");
    require(
        alone || !mix.writes(),
        "only one thread may write; give several threads a mix of reads, and set writer");
    require(
        !series || (alone && !cold), "a series takes one thread and a warm cache; leave it out");
    require(!cold || !writes(), "a cold cache takes reads only; leave out the writes");
    require(
        !mix.scansAll() || writer == 0, "readSeq cannot be checked beside a writer; use readRange");
    require(
        (stage == Stage.EMPTY) == (operation == Operation.GROW),
        "the stage 'empty' goes with the operation grow, and only with it");
    require(
        operation != Operation.GROW
            || (mix.has(Action.INSERT) && !mix.overwrites() && !mix.has(Action.DELETE)),
        "grow takes inserts, reads and scans only; use mixed");
    require(
        !mix.has(Action.DELETE) || stage == Stage.LOADED,
        "deletes start from the stage 'loaded'; leave out the stage");
    return this;
  }

  private static void require(boolean condition, String causeAndRemedy) {
    if (!condition) {
      throw new BadInputException(causeAndRemedy);
    }
  }
}
