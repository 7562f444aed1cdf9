package dev.kvbench.spec;

import static dev.kvbench.spec.TrafficRules.require;

import com.google.common.collect.ImmutableMap;
import com.google.common.collect.Maps;
import dev.kvbench.model.Capability;
import dev.kvbench.model.Durability;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/**
 * A generated mix of operations, with the latency of each recorded. {@link Settings} describes the
 * fields.
 *
 * @param mix with several groups of clients, that of all their threads together
 * @param backgroundRate updates a second by one more thread, beside a mix that only reads
 * @param warmupSeconds the shortest warm-up; 0 for none
 * @param clients empty where all threads run the same mix
 * @param timed whether traffic that shrinks the store also ends when its seconds are over
 */
public record Traffic(
    Operation operation,
    int threads,
    Mix mix,
    Stage stage,
    Durability durability,
    long batchSize,
    Procedure procedure,
    long backgroundRate,
    double warmupSeconds,
    double seconds,
    List<ClientGroup> clients,
    boolean timed)
    implements Workload {
  /** A warm-up ends after this long, even if the JIT is still busy. */
  public static final double WARMUP_CAP_SECONDS = 8;

  /** The most entries of the small store on which some traffic is warmed up. */
  public static final long WARMUP_ENTRIES = 10_000;

  public static final double SMOKETEST_SECONDS = 0.1;

  /** A stall that comes less often than this is not seen, unless the user asks for longer. */
  public static final double LEVEL_SECONDS = 60;

  /** The longest that memory gets to level off, unless a round is longer. */
  public static final double FILL_SECONDS = 300;

  static final double LEAST_WARMUP_SECONDS = 2;

  /** Stores are sized for this many operations a second. A faster store ends early. */
  private static final long TOP_RATE = 5_000_000;

  public static Traffic of(Operation operation, int threads, Map<String, String> given, Mode mode) {
    require(
        !given.containsKey(Settings.AGE.name()),
        "ageSeconds goes with the operation recover only; leave it out");
    require(
        !given.containsKey(Settings.IMAGES.name()),
        "images goes with the operation recover only; leave it out");
    Map<String, String> settings = new HashMap<>(operation.trafficDefaults());
    settings.putAll(given);
    boolean smoketest = mode == Mode.SMOKETEST;
    double seconds =
        Settings.SECONDS
            .find(settings)
            .orElse(smoketest ? SMOKETEST_SECONDS : usualSeconds(settings));
    List<ClientGroup> clients = Settings.CLIENTS.find(settings).orElse(List.of());
    require(
        clients.isEmpty()
            || (operation == Operation.MIXED
                && threads == 1
                && Settings.RATE.get(settings) == 0
                && Settings.SHARES.values().stream()
                    .allMatch(share -> share.find(settings).isEmpty())),
        "clients have their own threads, shares and rates; use the operation mixed, and leave those three out");
    Mix mix =
        Mix.of(
            clients.isEmpty() ? Mix.sharesIn(settings) : ClientGroup.sharesOf(clients),
            settings,
            operation == Operation.READ_SEQ);
    long rateOfClients =
        clients.stream().allMatch(group -> group.rate() > 0)
            ? clients.stream().mapToLong(ClientGroup::rate).sum()
            : 0;
    return TrafficRules.checked(
        new Traffic(
            operation,
            clients.isEmpty() ? threads : clients.stream().mapToInt(ClientGroup::threads).sum(),
            mix,
            Settings.STAGE.get(settings),
            Settings.DURABILITY.get(settings),
            Settings.BATCH_SIZE.get(settings),
            Procedure.of(
                Settings.RATE.get(settings) + rateOfClients,
                Settings.SLO.find(settings).orElse(Slo.NONE),
                Settings.CACHE.get(settings).equals("cold"),
                Settings.SERIES.get(settings),
                Settings.SOAK.get(settings)),
            Settings.WRITER.get(settings),
            smoketest ? 0 : Math.min(LEAST_WARMUP_SECONDS, seconds / 2),
            seconds,
            clients,
            operation == Operation.MIXED
                && Settings.SECONDS.find(settings).isPresent()
                && shrinks(mix, clients)));
  }

  /** The seconds of a benchmark that gives none. Service levels are watched for a minute. */
  public static double usualSeconds(Map<String, String> settings) {
    if (Settings.SLO.find(settings).isEmpty()) {
      return Settings.SECONDS.get(Map.of());
    }
    return Settings.RATE.get(settings) > 0
            || Settings.SLO.get(settings).latency().isEmpty()
            || Settings.CLIENTS.find(settings).isPresent()
        ? LEVEL_SECONDS
        : ProbeTarget.USUAL_SECONDS;
  }

  /** One thread with a warm cache, and no duration yet. */
  static Traffic simple(
      Operation operation, Mix mix, Stage stage, Durability durability, long batchSize, long rate) {
    return new Traffic(
        operation,
        1,
        mix,
        stage,
        durability,
        batchSize,
        new Procedure.AtRate(rate, Procedure.Recording.WHOLE, Slo.NONE),
        0,
        0,
        0,
        List.of(),
        false);
  }

  public Traffic lasting(double warmup, double measured) {
    return new Traffic(
        operation,
        threads,
        mix,
        stage,
        durability,
        batchSize,
        procedure,
        backgroundRate,
        warmup,
        measured,
        clients,
        timed);
  }

  public long rate() {
    return procedure.rate();
  }

  public boolean searches() {
    return procedure.searches();
  }

  public boolean judgesLevels() {
    return procedure.judgesLevels();
  }

  /** Whether every entry is written again before the warm-up. */
  public boolean ages() {
    return judgesLevels() && writes() && stage != Stage.EMPTY && warmupSeconds > 0;
  }

  /**
   * Whether its store is read and written until its memory has levelled off, before the warm-up.
   */
  public boolean fillsMemory() {
    return procedure.memoryLevel() > 0 && stage != Stage.EMPTY && warmupSeconds > 0;
  }

  public boolean cold() {
    return procedure.records(Procedure.Recording.COLD);
  }

  public boolean series() {
    return procedure.records(Procedure.Recording.SERIES);
  }

  public boolean soak() {
    return procedure.records(Procedure.Recording.SOAK);
  }

  /** The groups of its threads, in the order of their places. The background writer comes last. */
  public List<ClientGroup> groups() {
    List<ClientGroup> groups =
        new ArrayList<>(
            clients.isEmpty()
                ? List.of(new ClientGroup(threads, mix.percents(), rate()))
                : clients);
    if (backgroundRate > 0) {
      groups.add(new ClientGroup(1, Map.of(Action.UPDATE, 100.0), backgroundRate));
    }
    return groups;
  }

  /** The mix of one of its groups. A background writer reads nothing. */
  public Mix mixOf(ClientGroup group) {
    return backgroundRate > 0 && group.writes()
        ? mix.with(group.percents()).withoutMerge()
        : mix.with(group.percents());
  }

  /** The fewest entries of this kind that it can run on. */
  public long fewestEntries(DataShape data) {
    return TrafficRules.fewestEntries(this, data);
  }

  /**
   * In how many places its range deletes take the oldest entries: in each prefix or, in a user's
   * rows, one for each writer.
   */
  public long queuesIn(DataShape data) {
    KeyTemplate template = data.keys().template();
    return template == null ? writingThreads() : template.prefixes();
  }

  /** Whether any of its threads gives an entry a new version. */
  public boolean overwrites() {
    return groups().stream().anyMatch(group -> mixOf(group).overwrites());
  }

  /** Whether it needs keys beside those of the data: to insert, to miss, or to end a range. */
  public boolean makesOtherKeys() {
    return room() > 0 || mix.missPercent() > 0 || mix.has(Action.DELETE_RANGE);
  }

  public int writingThreads() {
    return groups().stream().filter(ClientGroup::writes).mapToInt(ClientGroup::threads).sum();
  }

  /** Whether it has more than one kind of call. */
  public boolean hasParts() {
    return writes()
        || mix.percents().size() > 1
        || (mix.missPercent() > 0 && mix.missPercent() < 100);
  }

  /** Whether it ends when all is played, all is inserted or half is deleted. */
  public boolean finite() {
    return operation == Operation.REPLAY || stage == Stage.EMPTY || shrinks(mix, clients);
  }

  /** The most entries that it may add to a loaded store. Each writer gets an equal part of them. */
  public long room() {
    return stage == Stage.EMPTY
        ? 0
        : writingThreads() * groups().stream().mapToLong(this::insertsOfAThread).max().orElse(0);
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
    return mix.writes() || backgroundRate > 0;
  }

  /** Whether several of its threads follow a schedule. */
  public boolean pacesSeveralThreads() {
    return threads > 1
        && (rate() > 0 || searches() || clients.stream().anyMatch(group -> group.rate() > 0));
  }

  @Override
  public List<Capability> needs() {
    Map<Capability, Boolean> needed =
        ImmutableMap.of(
            Capability.ORDERED, mix.needsOrder() || operation.scans(),
            Capability.DELETE, mix.deletes() || stage == Stage.DELETED || stage == Stage.COMPACTED,
            Capability.COMPACT, stage == Stage.COMPACTED,
            Capability.CONCURRENT_READERS, threads > 1 || backgroundRate > 0);
    return List.copyOf(Maps.filterValues(needed, Boolean.TRUE::equals).keySet());
  }

  @Override
  public Optional<String> whyIgnores(Setting<?> flagged) {
    return TrafficRules.whyIgnored(flagged, this);
  }

  @Override
  public boolean takes(Setting<?> flagged) {
    // The seconds also size the warm-up, and another flag may choose a distribution with hot keys.
    return List.of(Settings.SECONDS, Settings.HOT_KEYS, Settings.HOT_SHARE).contains(flagged)
        || whyIgnores(flagged).isEmpty();
  }

  @Override
  public List<Metric> mainMetrics() {
    if (searches()) {
      return List.of(Metric.MAX_RATE);
    }
    if (mix.scansAll()) {
      return List.of(Metric.TIME);
    }
    // At a set rate, throughput only repeats that rate.
    return rate() > 0 ? List.of(Metric.P99) : List.of(Metric.THROUGHPUT, Metric.P99);
  }

  @Override
  public Object scheduleKey() {
    return changesFiles() ? this : stage;
  }

  /** A service level holds for a store that runs without a break, so it is measured whole. */
  @Override
  public List<Turn> turns(Iterations iterations, DataShape data) {
    boolean steady = procedure.records(Procedure.Recording.WHOLE) && !finite() && !mix.scansAll();
    return steady && !judgesLevels() && !iterations.singleShot()
        ? Turn.ofTraffic(seconds, groups().get(0).rate() > 0)
        : List.of();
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
            store.instances(),
            cell.data(),
            cell.content(),
            durability,
            stage);
  }

  @Override
  public double leastSeconds(Iterations iterations) {
    return warmupSeconds + timeLimit();
  }

  @Override
  public double likelySeconds(Cell cell, Iterations iterations, SpeedModel speeds) {
    return estimates(cell.data()).likelySeconds(cell, speeds);
  }

  @Override
  public double timeLimit() {
    return finite() && !timed ? 0 : seconds;
  }

  @Override
  public Workload untimed() {
    return lasting(0, 0);
  }

  @Override
  public void check(Cell cell) {
    TrafficRules.check(this, cell);
  }

  private long operations(DataShape data) {
    // It ends when all entries are inserted, or a group has deleted half of its part.
    double gain = groups().stream().mapToDouble(group -> mixOf(group).gain()).min().orElse(0);
    return finite()
        ? (long) Math.ceil(data.entries() / (gain > 0 ? gain : -2 * gain))
        : data.entries();
  }

  @Override
  public Footprint footprint(DataShape data) {
    return estimates(data).footprint();
  }

  @Override
  public List<Plot> charts() {
    return searches() ? Plot.OF_A_SEARCH : Plot.OF_TRAFFIC;
  }

  /** The seconds for which it may run at full speed, after its warm-up. */
  double busySeconds() {
    return searches() ? ProbeTarget.mostSeconds(seconds) : seconds;
  }

  /** Cold traffic only reads, but it reopens its store hundreds of times. */
  @Override
  public boolean changesFiles() {
    return writes() || cold();
  }

  private TrafficEstimates estimates(DataShape data) {
    return new TrafficEstimates(this, data, operations(data));
  }

  private long insertsOfAThread(ClientGroup group) {
    double longest = (warmupSeconds > 0 ? WARMUP_CAP_SECONDS : 0) + busySeconds();
    double perSecond =
        group.rate() > 0
            ? (double) group.rate() / group.threads()
            : (double) TOP_RATE / Math.max(1, writingThreads());
    // At a set rate it gets twice the expected inserts, so that chance does not end it early.
    double margin = group.rate() > 0 ? 2 : 1;
    return (long)
        Math.ceil(
            margin
                * (longest * perSecond + 2.0 * batchSize)
                * mixOf(group).percentOf(Action.INSERT)
                / 100);
  }

  private static boolean shrinks(Mix mix, List<ClientGroup> clients) {
    return clients.isEmpty()
        ? mix.shrinks()
        : clients.stream().anyMatch(group -> mix.with(group.percents()).shrinks());
  }
}
