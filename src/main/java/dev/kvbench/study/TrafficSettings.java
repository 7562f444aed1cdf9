package dev.kvbench.study;

import static dev.kvbench.model.CommonOptions.BATCH_SIZE;
import static dev.kvbench.model.CommonOptions.DURABILITY;

import com.google.common.collect.Maps;
import com.google.common.collect.Sets;
import dev.kvbench.model.Action;
import dev.kvbench.model.BadInputException;
import dev.kvbench.model.Counts;
import dev.kvbench.model.DataShape;
import dev.kvbench.model.Distribution;
import dev.kvbench.model.Durability;
import dev.kvbench.model.Mix;
import dev.kvbench.model.Mode;
import dev.kvbench.model.Names;
import dev.kvbench.model.Operation;
import dev.kvbench.model.Stage;
import dev.kvbench.model.StoreOption;
import dev.kvbench.model.TraceFacts;
import dev.kvbench.model.Traffic;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Stream;

/** Turns a study's settings into {@link Traffic}, and refuses those that cannot go together. */
final class TrafficSettings {
  private static final int DEFAULT_SECONDS = 10;
  private static final double LEAST_WARMUP_SECONDS = 2;
  static final int MAX_SCAN = 1_000_000_000;

  /** As on the command line, another word for insert. */
  private static final String WRITE = "write";

  static final List<String> NAMES =
      Stream.concat(Traffic.SETTINGS.stream(), Stream.of(WRITE)).toList();

  private final Operation operation;
  private final Map<String, String> settings = new TreeMap<>();

  TrafficSettings(Operation operation, Map<String, String> given) {
    this.operation = operation;
    require(
        operation != Operation.RECOVER
            || Set.of(BATCH_SIZE, DURABILITY, "seconds", Traffic.AGE)
                .containsAll(Sets.intersection(given.keySet(), Traffic.SETTINGS)),
        "recover takes the settings batchSize, durability, seconds and ageSeconds only; leave out the others");
    require(
        operation == Operation.RECOVER || !given.containsKey(Traffic.AGE),
        Traffic.AGE + " goes with the operation recover only; leave it out");
    require(
        operation != Operation.REPLAY
            || Set.of("rate", DURABILITY)
                .containsAll(Sets.intersection(given.keySet(), Traffic.SETTINGS)),
        "a trace takes the settings durability and rate only; leave out the others");
    settings.putAll(presetOf(operation));
    given.forEach(
        (name, value) ->
            settings.put(name, Traffic.SETTINGS.contains(name) ? spell(name, value) : value));
  }

  static String nameOf(String key) {
    return key.equals(WRITE) ? Action.INSERT.toString() : key;
  }

  /** Returns a setting's value in its one spelling, or refuses it. */
  static String spell(String name, String typed) {
    return switch (name) {
      case "distribution" -> Names.find(name, typed, Distribution.class).toString();
      case "stage" -> Names.find(name, typed, Stage.class).toString();
      case DURABILITY -> Names.find(name, typed, Durability.class).toString();
      case "cache" -> Names.find(name, typed, List.of("warm", "cold"), Function.identity());
      case "merge", "series" -> StoreOption.Type.FLAG.check(name, typed);
      case "length", "minLength" -> String.valueOf(Counts.parse(name, typed, MAX_SCAN));
      case "rate", "writer" ->
          typed.equals("0") ? typed : String.valueOf(Counts.parse(name, typed, Overrides.MAX_RATE));
      case "seconds" -> Counts.plain(Counts.positive(name, typed, Overrides.MAX_SECONDS));
      case Traffic.AGE ->
          typed.equals("0")
              ? typed
              : Counts.plain(Counts.positive(name, typed, Overrides.MAX_SECONDS));
      case BATCH_SIZE ->
          typed.equalsIgnoreCase(Block.WHOLE_LOAD)
              ? Block.WHOLE_LOAD
              : String.valueOf(Counts.parse(name, typed, DataShape.MAX_ENTRIES));
      default -> Counts.plain(Counts.percent(name, typed));
    };
  }

  /**
   * Whether a cell goes to the traffic driver. Bulk passes have a batch size and durability too.
   */
  static boolean apply(Operation operation, Set<String> names) {
    return !Operation.BULK.contains(operation)
        || !Set.of(BATCH_SIZE, DURABILITY).containsAll(Sets.intersection(names, Traffic.SETTINGS));
  }

  Traffic traffic(int threads, Mode mode) {
    double seconds = number("seconds", mode == Mode.SMOKETEST ? 0.1 : DEFAULT_SECONDS);

    Traffic traffic =
        new Traffic(
            mix(),
            Names.find("stage", text("stage", "loaded"), Stage.class),
            text("cache", "warm").equals("cold"),
            durability(),
            Counts.parse(BATCH_SIZE, text(BATCH_SIZE, "1"), DataShape.MAX_ENTRIES),
            rate("rate"),
            rate("writer"),
            mode == Mode.SMOKETEST || operation == Operation.RECOVER
                ? number(Traffic.AGE, 0)
                : Math.min(LEAST_WARMUP_SECONDS, seconds / 2),
            seconds,
            flag("series"),
            null);
    check(traffic, threads);
    return traffic;
  }

  Traffic replay(TraceFacts trace, Mode mode) {
    double warmup = mode == Mode.SMOKETEST ? 0 : LEAST_WARMUP_SECONDS;
    return new Traffic(
        trace.mix(),
        Stage.LOADED,
        false,
        durability(),
        1,
        rate("rate"),
        0,
        warmup,
        0,
        false,
        trace);
  }

  private Durability durability() {
    return Names.find(DURABILITY, text(DURABILITY, "process"), Durability.class);
  }

  private static Map<String, String> presetOf(Operation operation) {
    return switch (operation) {
      case READ_KEY -> Map.of("read", "100");
      case READ_MISS -> Map.of("read", "100", "miss", "100");
      case READ_SEQ, READ_RANGE -> Map.of("scan", "100");
      case UPDATE -> Map.of("update", "100");
      case DELETE -> Map.of("delete", "100");
      case GROW -> Map.of("insert", "90", "read", "10", "stage", "empty", "series", "true");
      case MIXED, REPLAY -> Map.of();
      case RECOVER -> Map.of("insert", "50", "update", "50");
      case WRITE, READ_FULL, READ_REV, READ_CRC, READ_XXH64 ->
          throw new BadInputException(
              operation + " is a bulk pass only; take the traffic settings out of its block");
    };
  }

  private Mix mix() {
    Map<Action, Double> percents =
        Maps.toMap(List.of(Action.values()), action -> number(action.toString(), 0));
    double sum = percents.values().stream().mapToDouble(Double::doubleValue).sum();
    require(
        Math.abs(sum - 100) < 1e-6,
        "the mix adds up to " + Counts.plain(sum) + "%; make its shares add up to 100");
    double missPercent = number("miss", 0);

    int maxScan = 0;
    int minScan = 0;
    if (operation != Operation.READ_SEQ && percents.getOrDefault(Action.SCAN, 0.0) > 0) {
      String length = text("length", "100");
      maxScan = (int) Counts.parse("length", length, MAX_SCAN);
      minScan = (int) Counts.parse("minLength", text("minLength", length), maxScan);
    }
    return new Mix(
        percents,
        missPercent,
        Names.find("distribution", text("distribution", "uniform"), Distribution.class),
        minScan,
        maxScan,
        flag("merge"));
  }

  private void check(Traffic traffic, int threads) {
    Mix mix = traffic.mix();
    boolean alone = threads == 1 && traffic.writer() == 0;
    require(
        alone || !mix.writes(),
        "only one thread may write; give several threads a mix of reads, and set writer");
    require(
        !traffic.series() || (alone && !traffic.cold()),
        "a series takes one thread and a warm cache; leave it out");
    require(
        !traffic.cold() || !traffic.writes(),
        "a cold cache takes reads only; leave out the writes");
    require(
        !mix.scansAll() || traffic.writer() == 0,
        "readSeq cannot be checked beside a writer; use readRange");
    require(
        (traffic.stage() == Stage.EMPTY) == (operation == Operation.GROW),
        "the stage 'empty' goes with the operation grow, and only with it");
    require(
        operation != Operation.GROW
            || (mix.has(Action.INSERT) && !mix.overwrites() && !mix.has(Action.DELETE)),
        "grow takes inserts, reads and scans only; use mixed");
    require(
        !mix.has(Action.DELETE) || traffic.stage() == Stage.LOADED,
        "deletes start from the stage 'loaded'; leave out the stage");
  }

  private String text(String name, String fallback) {
    return settings.getOrDefault(name, fallback);
  }

  private boolean flag(String name) {
    return Boolean.parseBoolean(text(name, "false"));
  }

  private long rate(String name) {
    return Long.parseLong(text(name, "0"));
  }

  private double number(String name, double fallback) {
    return Double.parseDouble(text(name, String.valueOf(fallback)));
  }

  private static void require(boolean condition, String causeAndRemedy) {
    if (!condition) {
      throw new BadInputException(causeAndRemedy);
    }
  }
}
