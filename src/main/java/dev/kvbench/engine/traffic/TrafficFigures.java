package dev.kvbench.engine.traffic;

import com.google.common.collect.Streams;
import dev.kvbench.engine.EngineCounters;
import dev.kvbench.probe.Disk;
import dev.kvbench.probe.Meter;
import dev.kvbench.spec.ClientGroup;
import dev.kvbench.spec.Metric;
import dev.kvbench.spec.Part;
import dev.kvbench.spec.Slice;
import dev.kvbench.spec.Traffic;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;

/** What one round or one probe of traffic did and cost, over one or more stretches of time. */
final class TrafficFigures {
  private final TrafficSource source;
  private final Traffic traffic;
  private final Meter meter;

  /** Each group has its own elapsed time: one that falls behind runs on after the others end. */
  private final List<Recording> groups;

  private long settleNanos;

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

  /** Call it once. The figures include the page cache, so call it before the audit. */
  Map<Slice, Map<Metric, Double>> figures() throws IOException {
    Recording measured = sumOf(groups);
    Map<Slice, Map<Metric, Double>> figures = new TreeMap<>(Map.of(Slice.WHOLE, whole(measured)));
    for (Part part : Part.values()) {
      Map<Metric, Double> ofPart = measured.figures(part, traffic.threads());
      ofPart.computeIfPresent(
          Metric.THROUGHPUT, (metric, pooled) -> perSecond(groups, calls -> calls.of(part)));
      ofPart.putAll(background().figures(part, 1));
      if (part == Part.WRITE && measured.of(part).count() > 0) {
        ofPart.put(Metric.SETTLE, (double) settleNanos / measured.of(part).count());
      }
      // The figures of a cell's only part would repeat those of the whole.
      if (!ofPart.isEmpty() && traffic.hasParts()) {
        figures.put(new Slice(part, null), ofPart);
      }
    }
    return figures;
  }

  /** The latencies behind the percentiles in {@link #figures}. */
  Map<Slice, String> histograms() {
    Recording measured = sumOf(groups);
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
  private Optional<Double> keptUp() {
    return Streams.zip(traffic.clients().stream(), groups.stream(), Map::entry)
        .filter(group -> group.getKey().rate() > 0 && group.getValue().operations.count() > 0)
        .map(
            group ->
                group.getValue().perSecond(group.getValue().operations, group.getKey().threads())
                    / group.getKey().rate())
        .min(Comparator.naturalOrder());
  }

  private Map<Metric, Double> whole(Recording measured) throws IOException {
    int threads = traffic.threads();
    long entries =
        source.cell().operation().scans() ? measured.scanned : measured.operations.count();
    if (entries == 0) {
      throw new IllegalStateException("its inserts filled the store in the warm-up; set a rate");
    }
    meter.sampleCache(source.directory());
    Map<Metric, Double> whole = new EnumMap<>(meter.pauses().figures());
    whole.put(Metric.ELAPSED, (double) measured.elapsedNanos / threads);
    if (traffic.mix().writes()) {
      // The elapsed time is a sum over the threads.
      Streams.forEachPair(
          measuredGroups().stream(),
          groups.stream(),
          (group, calls) -> calls.addDeferredWork(group.threads() * settleNanos));
      whole.put(Metric.SETTLE, (double) settleNanos / entries);
    }
    whole.putAll(figuresOf(groups, entries));
    keptUp().ifPresent(share -> whole.put(Metric.KEPT_UP, share));
    whole.putAll(
        meter.costs((double) entries, (double) (measured.storedBytes + background().storedBytes)));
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
    whole.putAll(counters.figures(reads, traffic.writes() ? 1 : 0));
    if (!traffic.searches()) {
      // After a probe the store is still open and unsettled, so its size would compare with no
      // other.
      whole.put(Metric.DISK, (double) Disk.allocatedBytes(source.directory()));
    }
    return whole;
  }
}
