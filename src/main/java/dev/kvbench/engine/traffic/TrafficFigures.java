package dev.kvbench.engine.traffic;

import dev.kvbench.engine.EngineCounters;
import dev.kvbench.probe.Disk;
import dev.kvbench.probe.Meter;
import dev.kvbench.spec.Metric;
import dev.kvbench.spec.Part;
import dev.kvbench.spec.Slice;
import dev.kvbench.spec.Traffic;
import java.io.IOException;
import java.util.EnumMap;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** What one round or one probe of traffic did and cost, over one or more stretches of time. */
final class TrafficFigures {
  private final TrafficSource source;
  private final Traffic traffic;
  private final Meter meter;
  private final Recording measured = new Recording();
  private final Recording background = new Recording();
  private long settleNanos;

  final EngineCounters counters = new EngineCounters();

  /** It takes over the meter, and resets it. */
  TrafficFigures(TrafficSource source, Meter meter) {
    this.source = source;
    this.traffic = source.traffic();
    this.meter = meter;
    meter.reset();
  }

  /** Has all clients do the task under the meter. Returns the measured ones' calls, to be added. */
  Recording record(ClientPool pool, Consumer<Client> task) {
    meter.start();
    pool.each(task);
    meter.stop();
    Recording stretch = new Recording();
    for (Client client : pool.clients()) {
      client.recording.moveTo(client.limiter.measured() ? stretch : background);
      meter.excuseCpu(client.limiter.spunNanos());
    }
    return stretch;
  }

  void add(Recording stretch) {
    stretch.moveTo(measured);
  }

  void addSettling(long nanos) {
    settleNanos += nanos;
  }

  /** Call it once. The figures include the page cache, so call it before the audit. */
  Map<Slice, Map<Metric, Double>> figures() throws IOException {
    Map<Slice, Map<Metric, Double>> figures = new TreeMap<>(Map.of(Slice.WHOLE, whole()));
    for (Part part : Part.values()) {
      Map<Metric, Double> ofPart = measured.figures(part, traffic.threads());
      ofPart.putAll(background.figures(part, 1));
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

  private Map<Metric, Double> whole() throws IOException {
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
      measured.addDeferredWork(threads * settleNanos);
      whole.put(Metric.SETTLE, (double) settleNanos / entries);
    }
    whole.putAll(measured.figures(threads, entries));
    whole.putAll(
        meter.costs((double) entries, (double) (measured.storedBytes + background.storedBytes)));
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
