package dev.kvbench.spec;

import static dev.kvbench.spec.TrafficRules.require;

import java.util.List;

/** How work is paced, and what is recorded of it. */
public sealed interface Procedure {

  /** Operations a second; 0 where no rate is fixed. */
  long rate();

  /** The limits on latency. */
  List<ServiceLevel> slo();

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

  /** A soak takes the heap off the resident memory, so all of the heap must be resident. */
  default List<String> jvmFlags() {
    return records(Recording.SOAK)
        ? List.of("-XX:+AlwaysPreTouch", "-XX:MaxHeapFreeRatio=100")
        : List.of();
  }

  /** Refuses settings that ask for two procedures. */
  static Procedure of(
      long rate, List<ServiceLevel> slo, boolean cold, boolean series, boolean soak) {
    require(!(series && cold), "figures for each second need a warm cache; leave out series");
    require(
        !(soak && (series || cold)),
        "a soak takes a warm store, and has its own series; leave out series or the cold cache");
    Recording recording =
        cold ? Recording.COLD : series ? Recording.SERIES : soak ? Recording.SOAK : Recording.WHOLE;
    if (rate > 0 || slo.isEmpty()) {
      return new AtRate(rate, recording, slo);
    }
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
  record AtRate(long rate, Recording recording, List<ServiceLevel> slo) implements Procedure {}

  /** Probes at several rates, to find the highest within the limits. */
  record Search(List<ServiceLevel> slo) implements Procedure {
    @Override
    public long rate() {
      return 0;
    }
  }
}
