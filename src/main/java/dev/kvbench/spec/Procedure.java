package dev.kvbench.spec;

import static dev.kvbench.spec.TrafficRules.require;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** How work is paced, and what is recorded of it. */
public sealed interface Procedure {

  /** Operations a second; 0 where no rate is fixed. */
  long rate();

  Slo levels();

  /** The limits on latency. */
  default List<ServiceLevel> slo() {
    return levels().latency();
  }

  /** The limit on memory, in bytes; 0 for none. */
  default long memoryLevel() {
    return levels().memory();
  }

  default boolean judgesLevels() {
    return !levels().equals(Slo.NONE);
  }

  default boolean searches() {
    return this instanceof Search;
  }

  default boolean records(Recording kind) {
    return this instanceof AtRate atRate && atRate.recording == kind;
  }

  /** Without a fixed rate a stall counts as one slow call, so a tail would favour stalling. */
  default boolean canRank(Metric metric) {
    return rate() > 0 || metric == Metric.P50 || !Metric.PERCENTILES.contains(metric);
  }

  /**
   * Where the heap is taken off the resident memory, all of it must be resident. With a limit on
   * memory, the heap is that of a container of that size, and starts small.
   */
  default List<String> jvmFlags() {
    List<String> flags = new ArrayList<>();
    if (memoryLevel() > 0 || records(Recording.SOAK)) {
      flags.add("-XX:+AlwaysPreTouch");
    }
    if (records(Recording.SOAK)) {
      flags.add("-XX:MaxHeapFreeRatio=100");
    }
    if (memoryLevel() > 0) {
      flags.add("-XX:MaxRAM=" + memoryLevel());
      flags.add(
          String.format(
              Locale.ROOT, "-XX:InitialRAMPercentage=%.4f", 100.0 * (32 << 20) / memoryLevel()));
    }
    return flags;
  }

  /** Refuses settings that ask for two procedures. */
  static Procedure of(long rate, Slo slo, boolean cold, boolean series, boolean soak) {
    require(!(series && cold), "figures for each second need a warm cache; leave out series");
    require(
        !(soak && (series || cold)),
        "a soak takes a warm store, and has its own series; leave out series or the cold cache");
    Recording recording =
        cold ? Recording.COLD : series ? Recording.SERIES : soak ? Recording.SOAK : Recording.WHOLE;
    require(
        slo.memory() == 0 || !cold,
        "a cold store is opened again and again, so its memory never levels off; leave out the limit on memory");
    if (rate > 0 || slo.latency().isEmpty()) {
      return new AtRate(rate, recording, slo);
    }
    require(
        slo.memory() == 0,
        "memory cannot be judged during a search for the highest rate; add --rate, or leave out one of the limits");
    require(
        recording == Recording.WHOLE,
        "the highest rate cannot be searched for while each second or the memory is recorded, or with a cold cache; add --rate, or leave out the limits on latency");
    return new Search(slo);
  }

  enum Recording {
    /** The figures of the whole round. */
    WHOLE,
    /** The same, with the store's files evicted from the page cache again and again. */
    COLD,
    /** Also the figures of each second. */
    SERIES,
    /** Also the memory over time. */
    SOAK
  }

  /** One stretch of work, at one rate or without a limit. */
  record AtRate(long rate, Recording recording, Slo levels) implements Procedure {}

  /** Probes at several rates, to find the highest within the limits. */
  record Search(Slo levels) implements Procedure {
    @Override
    public long rate() {
      return 0;
    }
  }
}
