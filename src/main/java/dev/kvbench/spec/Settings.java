package dev.kvbench.spec;

import static dev.kvbench.spec.Setting.Scope.CELL;
import static dev.kvbench.spec.Setting.Scope.STORE;
import static dev.kvbench.spec.Setting.Scope.TRAFFIC;
import static dev.kvbench.spec.Setting.Scope.WORKLOAD;
import static dev.kvbench.spec.ValueType.FLAG;
import static dev.kvbench.spec.ValueType.PERCENTAGE;
import static dev.kvbench.spec.ValueType.count;
import static dev.kvbench.spec.ValueType.oneOf;
import static dev.kvbench.spec.ValueType.positive;
import static java.util.Objects.requireNonNull;

import com.google.common.collect.Maps;
import dev.kvbench.model.Durability;
import dev.kvbench.model.Limits;
import dev.kvbench.text.Counts;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/**
 * The table of all settings. Study keys, flags, help, labels and the manual's table come from it.
 */
public final class Settings {
  public static final long MAX_RATE = 1_000_000_000;
  public static final int MAX_SECONDS = 86_400;
  public static final int MAX_SCAN = 1_000_000_000;
  public static final int MAX_THREADS = 1_024;
  private static final int MAX_INSTANCES = 1_000;
  private static final int MAX_MULTI_GET = 4_096;

  /** The label that holds the name of a trace's file. */
  public static final String TRACE = "trace";

  /** The label that holds the name of a data file or a database. */
  public static final String DATA_FILE = "dataFile";

  /** A study may write this for {@code insert}, as the command line does. */
  public static final String WRITE = "write";

  private static final Set<String> OTHER_LABELS =
      Set.of(TRACE, DATA_FILE, WRITE, DataShape.SPREAD, "part", "at", "projected", "undisturbed");
  private static final Map<String, Setting<?>> TABLE = new LinkedHashMap<>();

  /**
   * A study gives threads as a key of its block, and results as a column, so this is in no table.
   */
  public static final Setting<Long> THREADS =
      new Setting<>(
              "threads",
              TRAFFIC,
              count(MAX_THREADS),
              "1",
              "The threads of traffic, which all run its mix.",
              null)
          .withList("N");

  public static final Map<Action, Setting<Double>> SHARES =
      Maps.toMap(List.of(Action.values()), Settings::addShare);
  public static final Setting<Double> MISS =
      add(
          row("miss", TRAFFIC, PERCENTAGE, "0").withList("P"),
          "The percentage of traffic's lookups that ask for an absent key.");
  static final Setting<Distribution> DISTRIBUTION =
      add(
          row("distribution", TRAFFIC, oneOf(Distribution.values()), "uniform").withList("NAME"),
          "How keys are picked: uniform, zipfian, latest, hotspot or exponential.");
  static final Setting<Double> HOT_KEYS =
      add(
          row("hotKeys", TRAFFIC, ValueType.PART, "20").withList("P"),
          "For hotspot and exponential: the percentage of the keys that is hot.");
  static final Setting<Double> HOT_SHARE =
      add(
          row("hotShare", TRAFFIC, ValueType.PART, "80").withList("P"),
          "The percentage of the operations that goes to those keys.");
  static final Setting<Long> MULTI_GET_SIZE =
      add(
          row("multiGetSize", TRAFFIC, count(MAX_MULTI_GET), "16").withList("N"),
          "The keys in a multiGet. Where nothing is written, batchSize sets it too.");
  static final Setting<Long> LENGTH =
      add(
          row("length", TRAFFIC, count(MAX_SCAN), "100").withList("N"),
          "The most entries in a scan or a deleted range. A prefix scan defaults to its whole prefix.");
  static final Setting<Long> MIN_LENGTH =
      add(
          row("minLength", TRAFFIC, count(MAX_SCAN), ""),
          "If given, a scan's length is uniform from this to length.");
  static final Setting<Boolean> MERGE =
      add(row("merge", TRAFFIC, FLAG, "false"), "Whether an update reads its entry first.");
  public static final Setting<Long> BATCH_SIZE =
      add(
          row("batchSize", WORKLOAD, count(DataShape.MAX_ENTRIES).or("all", Long.MAX_VALUE), "1")
              .withList("N"),
          "Operations from one commit to the next. A bulk write defaults to its store's best.");
  public static final Setting<Durability> DURABILITY =
      add(
          row("durability", WORKLOAD, oneOf(Durability.values()), "process").withList("LEVEL"),
          "What a commit promises: none, process or commit. A bulk pass defaults to none.");
  public static final Setting<Long> RATE =
      add(
          row("rate", TRAFFIC, count(MAX_RATE).or("0", 0L), "0")
              .with(new Setting.Flag("N,...", count(MAX_RATE), Counts::listOfLarge)),
          "Operations a second for traffic, such as 20k, over all threads. The default is no limit.");
  static final Setting<Long> WRITER =
      add(
          row("writer", TRAFFIC, count(MAX_RATE).or("0", 0L), "0"),
          "Updates a second by a background thread, beside a mix that only reads.");
  public static final Setting<List<ClientGroup>> CLIENTS =
      add(
          row("clients", TRAFFIC, ValueType.CLIENTS, ""),
          "Groups of threads, each with its mix and rate, in place of those three settings.");
  static final Setting<Stage> STAGE =
      add(
          row("stage", TRAFFIC, oneOf(Stage.values()), "loaded"),
          "How the store starts: loaded, deleted (half of it) or compacted (after that).");
  static final Setting<String> CACHE =
      add(
          row("cache", TRAFFIC, oneOf(new String[] {"warm", "cold"}), "warm"),
          "The state of the page cache: warm, or cold for reads only.");
  public static final Setting<Double> SECONDS =
      add(
          row("seconds", TRAFFIC, positive(MAX_SECONDS), "10").withFlag("N", count(MAX_SECONDS)),
          "How long traffic is measured in each round. With slo it defaults to 60, or to 4 for a probe; in a smoketest to 0.1.");
  public static final Setting<Double> AGE =
      add(
          row("ageSeconds", TRAFFIC, positive(MAX_SECONDS).or("0", 0.0), "0"),
          "For recover: how long the writer runs before it may be killed.");
  public static final Setting<Long> IMAGES =
      add(
          row("images", TRAFFIC, count(1_000), ""),
          "For recover: cuts the power in place of a kill, and reopens so many images in each round; in a smoketest 60.");
  static final Setting<Boolean> SERIES =
      add(
          row("series", TRAFFIC, FLAG, "false"),
          "Whether figures are also kept for each second, in 5 to 120 points. One thread only.");
  static final Setting<Boolean> SOAK =
      add(
          row("soak", TRAFFIC, FLAG, "false"),
          "Whether memory is recorded over time, and judged for growth.");
  public static final Setting<Slo> SLO =
      add(
          row("slo", TRAFFIC, ValueType.SERVICE_LEVELS, "")
              .withFlag("LIMIT", ValueType.SERVICE_LEVELS),
          "Limits such as 'p99<2ms' or 'memory<2G'. Without a rate, the highest rate within those on latency is found.");
  public static final Setting<Long> INSTANCES =
      add(
          row("instances", STORE, count(MAX_INSTANCES), "1").withList("N"),
          "Spreads the keys over so many stores in one JVM. The cache budget is their total.");
  public static final Setting<Long> CACHE_BUDGET =
      add(
          row("cacheBudget", STORE, ValueType.BYTES, "").withList("SIZE"),
          "What a store's own cache may take, such as 256M. The default follows the data.");
  public static final Setting<List<String>> JVM_FLAGS =
      add(
          row("jvmFlags", STORE, ValueType.JVM_FLAGS, ""),
          "Flags for the store's JVM, joined by spaces. They override those of the JVM that you start.");
  static final Setting<GarbageCollector> COLLECTOR =
      add(
          row("collector", STORE, oneOf(GarbageCollector.values()), "").withList("NAME"),
          "The garbage collector: g1, parallel, serial, zgc or shenandoah.");
  static final Setting<Allocator> ALLOCATOR =
      add(
          row("allocator", STORE, oneOf(Allocator.values()), "inherited").withList("NAME"),
          "The native allocator: glibc, arenas (glibc with MALLOC_ARENA_MAX=2) or jemalloc.");
  static final Setting<Double> COMPRESSIBLE =
      add(
          row("compressible", CELL, ValueType.WHOLE_PERCENTAGE, "0"),
          "The percentage of each value that is zeros.");
  static final Setting<ValueKind> VALUE_TYPE =
      add(
          row("valueType", CELL, oneOf(ValueKind.values()), "random").withList("TYPE"),
          "What values hold: random bytes, or text like json.");
  public static final Setting<Long> PREFIX_BYTES =
      add(
          row("prefixBytes", CELL, count(Limits.KEY_BYTES), "").withList("N"),
          "For prefix scans of your own data: how many bytes of a key are its prefix.");
  public static final Setting<Double> DATA_OVER_CAP =
      add(
          row("dataOverCap", CELL, positive(1_000_000), ""),
          "Sets the entry count, as the size of the keys and values over the memory cap.");
  public static final Setting<Double> DATA_OVER_MEMORY =
      add(
          row("dataOverMemory", CELL, positive(1_000_000), ""),
          "Sets the entry count, as the size of the keys and values over the machine's memory.");
  public static final Setting<Long> PROJECT =
      add(
          row("project", CELL, count(DataShape.MAX_ENTRIES), "")
              .withFlag("N", count(DataShape.MAX_ENTRIES)),
          "Measures bulk passes at four sizes, and projects their figures to this many entries.");
  public static final Setting<String> NAME =
      add(row("workload", CELL, ValueType.TEXT, ""), "A name for the block's mix.");

  private Settings() {}

  public static List<Setting<?>> all() {
    return List.copyOf(TABLE.values());
  }

  public static List<Setting<?>> withFlags() {
    return Stream.concat(Stream.of(THREADS), all().stream())
        .filter(setting -> setting.flag() != null)
        .toList();
  }

  public static List<String> namesOf(Setting.Scope... scopes) {
    return all().stream()
        .filter(setting -> List.of(scopes).contains(setting.scope()))
        .map(Setting::name)
        .toList();
  }

  /** Whether these settings make the entry count follow from an amount of memory. */
  public static boolean sizeByMemory(Map<String, ?> settings) {
    return settings.containsKey(DATA_OVER_CAP.name())
        || settings.containsKey(DATA_OVER_MEMORY.name());
  }

  public static boolean isSetting(String name) {
    return name.equals(WRITE) || TABLE.containsKey(name);
  }

  public static Setting<?> named(String name) {
    return requireNonNull(TABLE.get(name.equals(WRITE) ? Action.INSERT.toString() : name), name);
  }

  /** Whether the name has a meaning of kvbench's own in the options column of a CSV file. */
  static boolean isReserved(String name) {
    return TABLE.containsKey(name) || OTHER_LABELS.contains(name);
  }

  /** Whether the values set a workload in any way other than these. */
  static boolean hasOtherThan(Map<String, String> values, Setting<?>... allowed) {
    return namesOf(TRAFFIC, WORKLOAD).stream()
        .anyMatch(name -> values.containsKey(name) && !List.of(allowed).contains(named(name)));
  }

  private static <T> Setting<T> row(
      String name, Setting.Scope scope, ValueType<T> type, String fallback) {
    return new Setting<>(name, scope, type, fallback, "", null);
  }

  private static <T> Setting<T> add(Setting<T> row, String help) {
    Setting<T> setting =
        new Setting<>(row.name(), row.scope(), row.type(), row.fallback(), help, row.flag());
    TABLE.put(setting.name(), setting);
    return setting;
  }

  private static Setting<Double> addShare(Action action) {
    return add(
        row(action.toString(), TRAFFIC, PERCENTAGE, ""), "Its percentage of the operations.");
  }
}
