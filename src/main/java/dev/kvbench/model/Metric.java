package dev.kvbench.model;

import com.google.common.collect.ImmutableList;
import java.math.BigDecimal;
import java.math.RoundingMode;

/** A kind of figure. docs/result-files.md defines each. */
public enum Metric {
  TIME("time", Unit.NANOS_PER_ENTRY),
  SETTLE("settle", Unit.NANOS_PER_ENTRY),
  DISK("disk", Unit.BYTES),
  THROUGHPUT("throughput", Unit.PER_SECOND),
  P50("p50", Unit.NANOS),
  P90("p90", Unit.NANOS),
  P99("p99", Unit.NANOS),
  P999("p999", Unit.NANOS),
  MAX("max", Unit.NANOS),
  SAMPLES("samples", Unit.COUNT),
  ELAPSED("elapsed", Unit.NANOS),
  TIMER("timer", Unit.NANOS),
  CPU("cpu", Unit.NANOS_PER_ENTRY),
  WRITTEN("written", Unit.RATIO),
  ALLOCATED("allocated", Unit.BYTES_PER_ENTRY),
  RSS("rss", Unit.BYTES),
  RSS_ANON("rssAnon", Unit.BYTES),
  RSS_FILE("rssFile", Unit.BYTES),
  CACHED("cached", Unit.BYTES),
  FILES("files", Unit.COUNT),
  RESIDENT("resident", Unit.RATIO),
  PRELOADED("preloaded", Unit.RATIO),
  OPENED("opened", Unit.RATIO),
  FIRST_READ("firstRead", Unit.NANOS),
  ACKNOWLEDGED("acknowledged", Unit.COUNT),
  LOST("lost", Unit.COUNT),
  INTERRUPTED("interrupted", Unit.COUNT),
  WRONG("wrong", Unit.COUNT),
  TORN("torn", Unit.COUNT),
  STEAL("steal", Unit.RATIO),
  WARMUP("warmup", Unit.NANOS),
  STEADY("steady", Unit.RATIO),
  SAMPLED("sampled", Unit.RATIO),
  BRIDGE("bridge", Unit.NANOS_PER_ENTRY);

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

  private final String id;
  private final Unit unit;

  Metric(String id, Unit unit) {
    this.id = id;
    this.unit = unit;
  }

  public Unit unit() {
    return unit;
  }

  public boolean higherIsBetter() {
    return this == THROUGHPUT;
  }

  @Override
  public String toString() {
    return id;
  }
}
