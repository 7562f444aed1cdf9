package dev.kvbench.spec;

import com.google.common.primitives.Doubles;
import dev.kvbench.text.Durations;
import java.time.Duration;

/** The time and the disk space that generated or replayed traffic may take. */
record TrafficEstimates(Traffic traffic, DataShape data, long operations) {
  /** What a copy-on-write tree appends for one small write: a leaf and the pages above it. */
  private static final long APPENDED_PER_WRITE = 64 << 10;

  private static final double APPENDED_PER_SECOND = 512 << 20;

  /** The longest that a store keeps replaced pages. */
  private static final double KEPT_SECONDS = 60;

  private static final double STEP_OVER_LOOKUP = 0.1;

  /** For generated traffic. */
  double likelySeconds(Cell cell, SpeedModel speeds) {
    double warmup =
        traffic.warmupSeconds() > 0 ? Math.max(traffic.warmupSeconds(), speeds.warmup(cell)) : 0;
    double byTheClock =
        (traffic.writes() ? 2 : 1) * speeds.audit(cell)
            + (traffic.searches() ? ProbeTarget.usualSeconds(traffic.seconds()) : traffic.seconds())
            + (traffic.ages() ? speeds.load(cell) : 0)
            + (traffic.fillsMemory() ? fillSeconds(cell, speeds) : 0)
            + warmup;
    if (!traffic.finite()) {
      return byTheClock;
    }
    double toTheEnd = secondsToEnd(cell, speeds, (double) Traffic.WARMUP_ENTRIES / data.entries());
    return traffic.timed() ? Math.min(byTheClock, toTheEnd) : toTheEnd;
  }

  /** For generated traffic. */
  Footprint footprint() {
    // With this minimum, a large data set that was kept serves other rates and lengths too.
    long added = traffic.room() == 0 ? 0 : Math.max(traffic.room(), data.entries() / 8);
    return new Footprint(
        operations,
        added,
        data.keys().longest()
            + (data.keys().fromFile() && traffic.makesOtherKeys() ? KeyType.SUFFIX_BYTES : 0),
        data.valueSizes().largest(),
        garbageBytes(),
        0,
        traffic.searches()
            ? Durations.ofSeconds(2 * ProbeTarget.LONGEST_STRETCH * traffic.busySeconds())
            : pacedTimeout()
                .plus(
                    Durations.ofSeconds(
                        traffic.fillsMemory()
                            ? Math.max(Traffic.FILL_SECONDS, traffic.seconds())
                            : 0)));
  }

  /** For traffic that ends with its work. Its warm-up repeats a share of that work. */
  double secondsToEnd(Cell cell, SpeedModel speeds, double warmupShare) {
    Mix mix = traffic.mix();
    DataShape work = data.withEntries(Math.min(operations, data.keys().capacity()));
    double writes = mix.writePercent() / 100;
    double scanned = mix.percentOf(Action.SCAN) / 100 * (mix.minScan() + mix.maxScan()) / 2;
    double unlimited =
        writes * speeds.pass(cell, Operation.WRITE, work)
            + (1 - writes + scanned * STEP_OVER_LOOKUP)
                * speeds.pass(cell, Operation.READ_KEY, work)
            + Math.min(writes, 1.0 / traffic.batchSize())
                * operations
                * speeds.commit(traffic.durability());
    double measured =
        Math.max(unlimited, traffic.rate() == 0 ? 0 : (double) operations / traffic.rate());
    double warmup =
        Doubles.max(
            measured * Math.min(1, warmupShare), traffic.warmupSeconds(), speeds.warmup(cell));
    return speeds.audit(cell) + measured + (traffic.warmupSeconds() > 0 ? warmup : 0);
  }

  /** Three times as long as its operations take at its rate. */
  Duration pacedTimeout() {
    return Duration.ofSeconds(
        traffic.rate() == 0 ? 0 : 3 * (operations + traffic.batchSize()) / traffic.rate());
  }

  long garbageBytes() {
    if (!traffic.writes()) {
      return 0;
    }
    double warmup =
        traffic.warmupSeconds() == 0
            ? 0
            : Math.max(traffic.warmupSeconds(), Traffic.WARMUP_CAP_SECONDS);
    double seconds =
        traffic.timeLimit() == 0
            ? KEPT_SECONDS
            : Math.min(KEPT_SECONDS, warmup + traffic.busySeconds());
    double share = traffic.mix().writePercent() / 100;
    double perSecond =
        traffic.backgroundRate() > 0
            ? traffic.backgroundRate()
            : traffic.rate() > 0 ? share * traffic.rate() : Double.POSITIVE_INFINITY;
    double writes = traffic.finite() ? share * operations : seconds * perSecond;
    return (long)
        Math.min(seconds * APPENDED_PER_SECOND, writes * (APPENDED_PER_WRITE + data.entrySize()));
  }

  /** It reads every entry, and writes about three times as much as the data or the cache holds. */
  private double fillSeconds(Cell cell, SpeedModel speeds) {
    long cache =
        cell.storeSpec().cacheBudget() > 0
            ? cell.storeSpec().cacheBudget()
            : traffic.procedure().memoryLevel() / 4;
    double loads = traffic.writes() ? 3 * Math.max(1, (double) cache / data.flatBytes()) : 0;
    return Math.min(Traffic.FILL_SECONDS, speeds.audit(cell) + loads * speeds.load(cell));
  }
}
