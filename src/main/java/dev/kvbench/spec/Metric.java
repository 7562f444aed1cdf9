package dev.kvbench.spec;

import com.google.common.base.CaseFormat;
import com.google.common.collect.ImmutableList;
import com.google.common.collect.Sets;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;

/** A kind of figure. docs/result-files.md defines each. */
public enum Metric {
  TIME(Unit.NANOS_PER_ENTRY),
  SETTLE(Unit.NANOS_PER_ENTRY),
  DISK(Unit.BYTES),
  THROUGHPUT(Unit.PER_SECOND),
  P50(Unit.NANOS),
  P90(Unit.NANOS),
  P99(Unit.NANOS),
  P999(Unit.NANOS),
  MAX(Unit.NANOS),
  SAMPLES(Unit.COUNT),
  ELAPSED(Unit.NANOS),
  TIMER(Unit.NANOS),
  CPU(Unit.NANOS_PER_ENTRY),
  WRITTEN(Unit.RATIO),
  ALLOCATED(Unit.BYTES_PER_ENTRY),
  RSS(Unit.BYTES),
  RSS_ANON(Unit.BYTES),
  RSS_FILE(Unit.BYTES),
  CACHED(Unit.BYTES),
  FILES(Unit.COUNT),
  RESIDENT(Unit.RATIO),
  PRELOADED(Unit.RATIO),
  OPENED(Unit.RATIO),
  FIRST_READ(Unit.NANOS),
  ACKNOWLEDGED(Unit.COUNT),
  LOST(Unit.COUNT),
  INTERRUPTED(Unit.COUNT),
  WRONG(Unit.COUNT),
  TORN(Unit.COUNT),
  STEAL(Unit.RATIO),
  WARMUP(Unit.NANOS),
  STEADY(Unit.RATIO),
  SAMPLED(Unit.RATIO),
  BRIDGE(Unit.NANOS_PER_ENTRY),
  STALLS(Unit.COUNT),
  STALLED(Unit.NANOS),
  COMPACTED(Unit.BYTES),
  CACHE_HIT_RATE(Unit.RATIO),
  BLOCKS_READ(Unit.RATIO),
  MAX_RATE(Unit.PER_SECOND),
  GC_PAUSES(Unit.COUNT),
  GC_PAUSED(Unit.NANOS),
  MAJOR_FAULTS(Unit.RATIO),
  BYTES_READ(Unit.BYTES_PER_ENTRY),
  CACHED_SHARE(Unit.RATIO),
  OPEN(Unit.NANOS),
  HEAP(Unit.BYTES),
  NATIVE(Unit.BYTES),
  MAPPED(Unit.BYTES),
  LOAD(Unit.NANOS),
  MEMORY(Unit.BYTES),
  KEPT_UP(Unit.RATIO),
  DISTURBED(Unit.RATIO),
  TIMER_STALLS(Unit.RATIO),
  AGED(Unit.COUNT),
  SLOWDOWN(Unit.RATIO),
  LEVELLED(Unit.RATIO),
  IN_HEAP(Unit.BYTES),
  IN_CACHES(Unit.BYTES),
  IN_WRITE_BUFFERS(Unit.BYTES),
  IN_INDEXES(Unit.BYTES),
  IMAGES(Unit.COUNT),
  INTACT(Unit.COUNT),
  LOST_LATEST(Unit.COUNT),
  LOST_BETWEEN(Unit.COUNT),
  WRONG_BYTES(Unit.COUNT),
  UNOPENED(Unit.COUNT),
  POSIX_IMAGES(Unit.COUNT),
  POSIX_FAILURES(Unit.COUNT),
  COMMIT_TIME(Unit.NANOS);

  /** What may become of an image of a power cut, the least harm first. Each image counts in one. */
  public static final ImmutableList<Metric> OF_AN_IMAGE =
      ImmutableList.of(INTACT, LOST_LATEST, LOST_BETWEEN, WRONG_BYTES, UNOPENED);

  /** All counts of images. They are added up over rounds, and have no interval. */
  public static final Set<Metric> COUNTS_OF_IMAGES =
      Sets.immutableEnumSet(EnumSet.range(IMAGES, POSIX_FAILURES));

  public static final ImmutableList<Metric> PERCENTILES =
      ImmutableList.of(P50, P90, P99, P999, MAX);

  public enum Unit {
    NANOS_PER_ENTRY("ns/entry", 3),
    NANOS("ns", 1),
    PER_SECOND("ops/s", 3),
    BYTES("bytes", 0),
    BYTES_PER_ENTRY("bytes/entry", 3),
    RATIO("ratio", 4),
    COUNT("count", 1);

    private final String id;
    private final int decimals;

    Unit(String id, int decimals) {
      this.id = id;
      this.decimals = decimals;
    }

    /** The value with as many decimals as a file keeps. */
    public double round(double value) {
      return BigDecimal.valueOf(value).setScale(decimals, RoundingMode.HALF_EVEN).doubleValue();
    }

    @Override
    public String toString() {
      return id;
    }
  }

  private final Unit unit;

  Metric(Unit unit) {
    this.unit = unit;
  }

  public Unit unit() {
    return unit;
  }

  /** Its place among the latencies, from 0 to 100, for one of {@link #PERCENTILES}. */
  public double percentile() {
    return List.of(50.0, 90.0, 99.0, 99.9, 100.0).get(PERCENTILES.indexOf(this));
  }

  @Override
  public String toString() {
    return CaseFormat.UPPER_UNDERSCORE.to(CaseFormat.LOWER_CAMEL, name());
  }
}
