package dev.kvbench.engine.traffic;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Maps;
import com.google.common.collect.Streams;
import dev.kvbench.engine.EngineCounters;
import dev.kvbench.probe.Disk;
import dev.kvbench.probe.Meter;
import dev.kvbench.result.Breakdown;
import dev.kvbench.result.Outcome;
import dev.kvbench.spec.ClientGroup;
import dev.kvbench.spec.Metric;
import dev.kvbench.spec.Part;
import dev.kvbench.spec.ServiceLevel;
import dev.kvbench.spec.Slice;
import dev.kvbench.spec.Traffic;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;

/** What one round or one probe of traffic did and cost, over one or more stretches of time. */
final class TrafficFigures {
  private static final Set<Metric> CORRECTED =
      Set.of(
          Metric.TIME,
          Metric.THROUGHPUT,
          Metric.KEPT_UP,
          Metric.P50,
          Metric.P90,
          Metric.P99,
          Metric.P999,
          Metric.MAX);

  private final TrafficSource source;
  private final Traffic traffic;
  private final Meter meter;

  /** Each group has its own elapsed time: one that falls behind runs on after the others end. */
  private final List<Recording> groups;

  private long settleNanos;
  private boolean delaysKnown;

  final EngineCounters counters = new EngineCounters();

  /** It takes over the meter, and resets it. */
  TrafficFigures(TrafficSource source, Meter meter) {
    this.source = source;
    this.traffic = source.traffic();
    this.meter = meter;
    this.groups = traffic.groups().stream().map(group -> new Recording()).toList();
    meter.reset();
  }

  /** Has all clients do the task under the meter. Returns the figures of this stretch alone. */
  Map<Metric, Double> record(ClientPool pool, Consumer<Client> task) {
    meter.start();
    pool.each(task);
    meter.stop();
    return collect(pool);
  }

  /** Takes what the clients have recorded, and returns the figures of that alone. */
  Map<Metric, Double> collect(ClientPool pool) {
    delaysKnown = pool.measured().stream().allMatch(client -> client.limiter.delays.known());
    List<Recording> stretch = new ArrayList<>();
    for (List<Client> group : pool.groups()) {
      Recording calls = new Recording();
      for (Client client : group) {
        client.recording.moveTo(calls);
        meter.excuseCpu(client.limiter.spunNanos());
      }
      calls.addTo(groups.get(stretch.size()));
      stretch.add(calls);
    }
    return figuresOf(stretch, 0);
  }

  void addSettling(long nanos) {
    settleNanos += nanos;
  }

  /** The figures include the page cache, so call it before the audit. Call it once. */
  Outcome.Measured outcome() throws IOException {
    // These come first, because the figures add the settling to the elapsed times.
    List<Recording> undisturbed = groups.stream().map(Recording::undisturbed).toList();
    Recording measured = sumOf(groups);
    Map<Slice, Map<Metric, Double>> figures = new TreeMap<>(Map.of(Slice.WHOLE, whole(measured)));
    figures.putAll(parts(groups));
    Map<Slice, String> histograms = histograms(groups);
    if (delaysKnown) {
      Map<Slice, Map<Metric, Double>> corrected =
          new TreeMap<>(Map.of(Slice.WHOLE, speed(undisturbed, entriesOf(measured))));
      corrected.putAll(parts(undisturbed));

      Map<Slice, String> calls = histograms(undisturbed);
      // The delays of a background writer are not looked into.
      corrected
          .keySet()
          .removeIf(slice -> slice.part() != null && measured.of(slice.part()).count() == 0);
      corrected.forEach(
          (slice, own) -> {
            figures.put(slice.asUndisturbed(), Maps.filterKeys(own, CORRECTED::contains));
            histograms.put(slice.asUndisturbed(), requireNonNull(calls.get(slice)));
          });
    }
    Outcome.Measured outcome = new Outcome.Measured(Map.of(), figures, histograms, "");
    return outcome.with(
        new Breakdown(List.of(), Map.of(), measured.slowCalls.from(slowFrom(sumOf(undisturbed)))));
  }

  /**
   * Calls are slow from the lowest limit that they missed or, if they missed none, from their p99.
   */
  private long slowFrom(Recording calls) {
    return traffic.procedure().slo().stream()
        .filter(level -> calls.valueAt(level) >= level.limitNanos())
        .mapToLong(ServiceLevel::limitNanos)
        .min()
        .orElseGet(() -> calls.operations.valueAt(Metric.P99.percentile()));
  }

  /** The figures of a cell's only part would repeat those of the whole, so it has none. */
  private Map<Slice, Map<Metric, Double>> parts(List<Recording> byGroup) {
    Recording measured = sumOf(byGroup);
    Map<Slice, Map<Metric, Double>> figures = new TreeMap<>();
    for (Part part : Part.values()) {
      Map<Metric, Double> ofPart = measured.figures(part, traffic.threads());
      ofPart.computeIfPresent(
          Metric.THROUGHPUT, (metric, pooled) -> perSecond(byGroup, calls -> calls.of(part)));
      ofPart.putAll(background().figures(part, 1));
      if (part == Part.WRITE && measured.of(part).count() > 0) {
        ofPart.put(Metric.SETTLE, (double) settleNanos / measured.of(part).count());
      }
      if (!ofPart.isEmpty() && traffic.hasParts()) {
        figures.put(new Slice(part, null), ofPart);
      }
    }
    return figures;
  }

  /** The latencies behind the percentiles. */
  private Map<Slice, String> histograms(List<Recording> byGroup) {
    Recording measured = sumOf(byGroup);
    Recording background = background();
    Map<Slice, String> histograms =
        new TreeMap<>(Map.of(Slice.WHOLE, measured.operations.encoded()));
    for (Part part : Part.values()) {
      Latencies calls = (background.of(part).count() > 0 ? background : measured).of(part);
      if (calls.count() > 0 && traffic.hasParts()) {
        histograms.put(new Slice(part, null), calls.encoded());
      }
    }
    return histograms;
  }

  /** The groups whose calls are measured, which are all but a background writer. */
  private List<ClientGroup> measuredGroups() {
    return traffic.groups().subList(0, Math.max(1, traffic.clients().size()));
  }

  private Recording background() {
    return traffic.backgroundRate() > 0 ? groups.get(groups.size() - 1) : new Recording();
  }

  private Recording sumOf(List<Recording> byGroup) {
    Recording sum = new Recording();
    byGroup.subList(0, measuredGroups().size()).forEach(calls -> calls.addTo(sum));
    return sum;
  }

  private Map<Metric, Double> figuresOf(List<Recording> byGroup, long entries) {
    Map<Metric, Double> figures = sumOf(byGroup).figures(traffic.threads(), entries);
    figures.put(Metric.THROUGHPUT, perSecond(byGroup, calls -> calls.operations));
    return figures;
  }

  private double perSecond(List<Recording> byGroup, Function<Recording, Latencies> kind) {
    return Streams.zip(
            measuredGroups().stream(),
            byGroup.stream(),
            (group, calls) -> calls.perSecond(kind.apply(calls), group.threads()))
        .reduce(0.0, Double::sum);
  }

  /** The lowest share of its rate that a group of clients reached. */
  private Optional<Double> keptUp(List<Recording> byGroup) {
    return Streams.zip(traffic.clients().stream(), byGroup.stream(), Map::entry)
        .filter(group -> group.getKey().rate() > 0 && group.getValue().operations.count() > 0)
        .map(
            group ->
                group.getValue().perSecond(group.getValue().operations, group.getKey().threads())
                    / group.getKey().rate())
        .min(Comparator.naturalOrder());
  }

  /** It adds the settling to the groups' elapsed times, each of which is a sum over threads. */
  private Map<Metric, Double> speed(List<Recording> byGroup, long entries) {
    if (traffic.mix().writes()) {
      Streams.forEachPair(
          measuredGroups().stream(),
          byGroup.stream(),
          (group, calls) -> calls.addDeferredWork(group.threads() * settleNanos));
    }
    Map<Metric, Double> figures = figuresOf(byGroup, entries);
    keptUp(byGroup).ifPresent(share -> figures.put(Metric.KEPT_UP, share));
    return figures;
  }

  private long entriesOf(Recording measured) {
    return source.cell().operation().scans() ? measured.scanned : measured.operations.count();
  }

  private Map<Metric, Double> whole(Recording measured) throws IOException {
    int threads = traffic.threads();
    long entries = entriesOf(measured);
    if (entries == 0) {
      throw new IllegalStateException("its inserts filled the store in the warm-up; set a rate");
    }
    meter.sampleCache(source.directory());
    Map<Metric, Double> whole = new EnumMap<>(meter.pauses().figures());
    whole.put(Metric.ELAPSED, (double) measured.elapsedNanos / threads);
    if (traffic.mix().writes()) {
      whole.put(Metric.SETTLE, (double) settleNanos / entries);
    }
    if (delaysKnown) {
      whole.put(
          Metric.DISTURBED,
          Math.min(1, (double) measured.machineNanos / Math.max(1, measured.elapsedNanos)));
    }
    whole.putAll(speed(groups, entries));
    double withRewarming = 1 + (double) measured.rewarmCalls / measured.operations.count();
    whole.putAll(
        meter.costs(
            withRewarming * entries, (double) (measured.storedBytes + background().storedBytes)));
    if (!traffic.writes()) {
      // Reads store nothing, so the bytes written are divided by the data that the store holds.
      meter
          .writtenBytes()
          .ifPresent(
              bytes ->
                  whole.put(Metric.WRITTEN, (double) bytes / source.cell().data().flatBytes()));
    }
    long reads =
        Stream.of(Part.HIT, Part.MISS, Part.SCAN).mapToLong(part -> measured.of(part).count()).sum()
            + traffic.mix().multiGetSize() * measured.of(Part.BATCH).count();
    whole.putAll(counters.figures(Math.round(withRewarming * reads), traffic.writes() ? 1 : 0));
    if (!traffic.searches()) {
      // After a probe the store is still open and unsettled, so its size would compare with no
      // other.
      whole.put(Metric.DISK, (double) Disk.allocatedBytes(source.directory()));
    }
    return whole;
  }
}
