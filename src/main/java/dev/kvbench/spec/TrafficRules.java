package dev.kvbench.spec;

import static java.util.Objects.requireNonNull;

import com.google.common.math.LongMath;
import dev.kvbench.model.BadInputException;
import dev.kvbench.text.Counts;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** The settings of traffic that cannot go together, and the flags that would change nothing. */
final class TrafficRules {

  static final String NO_LOOKUPS =
      "--miss is a share of the reads of generated traffic, and this work has none; add --read, or leave it out";

  /** Deletes end at half of the entries, and must then have left a range in every prefix. */
  private static final int RANGES_IN_A_PREFIX = 4;

  private TrafficRules() {}

  static Traffic checked(Traffic traffic) {
    Mix mix = traffic.mix();
    Stage stage = traffic.stage();
    boolean grows = traffic.operation() == Operation.GROW;
    boolean alone = traffic.threads() == 1 && traffic.backgroundRate() == 0;
    require(
        traffic.batchSize() <= DataShape.MAX_ENTRIES,
        "batchSize cannot be 'all' in traffic; give a count");
    require(
        traffic.backgroundRate() == 0 || !mix.writes(),
        "writer goes beside a mix that only reads; for several kinds of writer, use clients");
    require(
        !traffic.series() || alone,
        "figures for each second are recorded of one thread only; leave out series");
    require(
        !traffic.cold() || !traffic.writes(),
        "a cold cache takes reads only; leave out the writes");
    require(
        !mix.scansAll() || traffic.backgroundRate() == 0,
        "readSeq cannot be checked beside a writer; use readRange");
    require(
        (stage == Stage.EMPTY) == grows,
        "the stage 'empty' goes with the operation grow, and only with it");
    require(
        !grows || (alone && mix.has(Action.INSERT) && !mix.overwrites() && !mix.deletes()),
        "a store is grown by one thread, with inserts, reads and scans only; use the operation mixed");
    require(
        !mix.deletes() || stage == Stage.LOADED,
        "deletes start from the stage 'loaded'; leave out the stage");
    require(
        !(mix.has(Action.DELETE) && mix.has(Action.DELETE_RANGE)),
        "single deletes and range deletes both take the oldest entries; leave one out");
    require(
        !traffic.soak() || !traffic.finite(),
        "a soak takes steady traffic; leave out deletes that outnumber the inserts");
    require(
        !traffic.searches() || (!traffic.finite() && traffic.clients().isEmpty()),
        "the highest rate cannot be searched for with groups of clients, or with work that fills or empties the store; give a rate, or leave out the limits on latency");
    for (ServiceLevel level : traffic.procedure().slo()) {
      require(
          level.parts().isEmpty() || level.parts().stream().anyMatch(part -> makes(traffic, part)),
          "the limit %s is on calls that this traffic does not make; leave out '%s.'"
              .formatted(level, level.calls()));
    }
    return traffic;
  }

  private static boolean makes(Traffic traffic, Part part) {
    Mix mix = traffic.mix();
    return switch (part) {
      case HIT -> mix.has(Action.READ) && mix.missPercent() < 100;
      case MISS -> mix.has(Action.READ) && mix.missPercent() > 0;
      case SCAN -> mix.has(Action.SCAN) || mix.has(Action.PREFIX_SCAN);
      case BATCH -> mix.has(Action.MULTI_GET);
      case WRITE, COMMIT -> mix.writes();
    };
  }

  /** Refuses data that the traffic cannot run on. */
  static void check(Traffic traffic, Cell cell) {
    DataShape data = cell.data();
    require(
        traffic.stage() != Stage.COMPACTED || cell.storeSpec().instances() == 1,
        "the stage 'compacted' takes one store; leave out the instances");
    if (data.keys().fromFile()) {
      require(
          !traffic.mix().has(Action.PREFIX_SCAN)
              || Settings.PREFIX_BYTES.find(cell.settings()).isPresent(),
          "a prefix scan must know how many bytes of your keys are their prefix; add --prefix-bytes");
    } else {
      checkGenerated(traffic, cell);
    }
    require(
        data.entries() >= fewestEntries(traffic, data),
        "this traffic needs %s entries, for its threads that write and the ranges that they delete; raise --entries"
            .formatted(Counts.format(fewestEntries(traffic, data))));
  }

  private static void checkGenerated(Traffic traffic, Cell cell) {
    DataShape data = cell.data();
    require(
        data.valueSizes().smallest() >= Long.BYTES,
        "the values of study "
            + cell.study()
            + " carry their version, which takes 8 bytes; raise --value-size, or valueSize in a study file");
    data.keys().mustHold(cell.capacity() + (traffic.room() > 0 ? data.entries() : 0));

    KeyTemplate template = data.keys().template();
    require(
        template != null || !traffic.mix().has(Action.PREFIX_SCAN),
        "a prefix scan needs keys with a prefix; give --keys a template such as 'tenant:{0..999}:order:{seq}'");
    if (traffic.mix().has(Action.DELETE_RANGE)) {
      require(
          template != null && template.appends(),
          "a range delete removes the oldest entries of a prefix; give --keys a template such as 'series:{0..99}:{time}'");
      long prefixes = requireNonNull(template).prefixes();
      require(
          prefixes % traffic.writingThreads() == 0,
          "with range deletes each prefix has one writer; make the %s prefixes a multiple of the %s threads that write"
              .formatted(Counts.format(prefixes), traffic.writingThreads()));
    }
  }

  static long fewestEntries(Traffic traffic, DataShape data) {
    long inRanges =
        traffic.finite()
            ? LongMath.saturatedMultiply(
                traffic.queuesIn(data), (long) RANGES_IN_A_PREFIX * traffic.mix().rangeLength())
            : 0;
    return Math.max(inRanges, traffic.writingThreads() > 1 ? 2L * traffic.writingThreads() : 1);
  }

  static Optional<String> whyIgnored(Setting<?> flagged, Traffic traffic) {
    Mix mix = traffic.mix();
    Operation operation = traffic.operation();
    String flag = flagged.flagName();
    boolean misses =
        (mix.has(Action.READ) || mix.has(Action.MULTI_GET))
            && Set.of(Operation.READ_KEY, Operation.MIXED, Operation.GROW).contains(operation);
    if (flagged.equals(Settings.PROJECT)) {
      return Optional.of(
          "--project sizes bulk passes, and this work is traffic; leave out one of the two");
    }
    if (flagged.equals(Settings.MISS) && !misses) {
      return Optional.of(NO_LOOKUPS);
    }
    if (flagged.equals(Settings.SECONDS) && traffic.timeLimit() == 0) {
      return Optional.of(
          "this work ends when its inserts or deletes are done; leave out --seconds, and size it with --entries");
    }
    if (List.of(Settings.HOT_KEYS, Settings.HOT_SHARE).contains(flagged)
        && !mix.distribution().hasHotKeys()) {
      return Optional.of(flag + " needs hot keys; add --distribution hotspot or exponential");
    }
    if (flagged.equals(Settings.MULTI_GET_SIZE) && !mix.has(Action.MULTI_GET)) {
      return Optional.of(flag + " needs batches of lookups; add --multi-get");
    }
    if (flagged.equals(Settings.BATCH_SIZE) && !traffic.writes() && !mix.has(Action.MULTI_GET)) {
      return Optional.of(
          flag + " needs writes or batches of lookups; add --write, --update or --multi-get");
    }
    if (flagged.equals(Settings.LENGTH) && (!mix.needsOrder() || mix.scansAll())) {
      return Optional.of(
          flag + " needs scans or ranges; add --scan, --prefix-scan or --delete-range");
    }
    return Optional.of("--threads does not change clients, which have their own; leave it out")
        .filter(why -> flagged.equals(Settings.THREADS) && !traffic.clients().isEmpty());
  }

  static void require(boolean condition, String causeAndRemedy) {
    if (!condition) {
      throw new BadInputException(causeAndRemedy);
    }
  }
}
