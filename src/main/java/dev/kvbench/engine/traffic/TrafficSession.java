package dev.kvbench.engine.traffic;

import static java.util.Objects.requireNonNull;

import dev.kvbench.engine.EngineCounters;
import dev.kvbench.probe.Disk;
import dev.kvbench.probe.Meter;
import dev.kvbench.probe.PageCache;
import dev.kvbench.spec.Metric;
import dev.kvbench.spec.Part;
import dev.kvbench.spec.Slice;
import dev.kvbench.spec.Stage;
import dev.kvbench.spec.Traffic;
import dev.kvbench.store.Store;
import java.io.IOException;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Opens a store, runs its traffic and closes it, once or several times, and adds up the cost. */
final class TrafficSession implements AutoCloseable {
  private final TrafficSource source;
  private final Traffic traffic;
  private final Meter meter;
  private final Supplier<NanoClock> clocks;
  private final Recording measured = new Recording();
  private final Recording background = new Recording();
  private final Series series = new Series();
  private final Map<Metric, Double> whole = new EnumMap<>(Metric.class);
  private @Nullable Store store;
  private @Nullable ClientPool pool;
  private final List<Operations> written = new ArrayList<>();
  private final EngineCounters counters = new EngineCounters();
  private Map<String, String> settings = Map.of();
  private long count;
  private long settleNanos;

  TrafficSession(TrafficSource source, String profile, Supplier<NanoClock> clocks) {
    this.meter = new Meter(profile);
    this.clocks = clocks;
    this.source = source;
    this.traffic = source.traffic();
  }

  /** Opens the store, and reads everything, which checks the load and fills every cache. */
  void warmUp() throws IOException {
    open(traffic.stage() != Stage.EMPTY);
    if (!traffic.finite() && traffic.warmupSeconds() > 0) {
      whole.putAll(requireNonNull(pool).warmUp(traffic));
      // The work that the warm-up deferred must not be charged to the measurement.
      if (traffic.writes()) {
        requireNonNull(store).settle();
        Disk.sync(source.directory());
      }
    }
  }

  /** Runs the traffic on the store that {@link #warmUp} opened, and closes it. */
  void measure() throws IOException {
    runAndClose(this::runWhole);
  }

  /** A few operations on evicted files. More would find what the first ones had read ahead. */
  void cold(long lookups) throws IOException {
    whole.merge(Metric.RESIDENT, PageCache.evict(source.directory()), Math::max);
    open(false);
    whole.merge(Metric.PRELOADED, PageCache.residentShare(source.directory()), Math::max);
    runAndClose(client -> runBriefly(client, lookups));
  }

  /** The same without eviction, to warm the JIT on the paths that a newly opened store takes. */
  void reopened(long lookups) throws IOException {
    open(false);
    runAndClose(client -> runBriefly(client, lookups));
  }

  /** Checks the closed store, unless {@link #warmUp} has and nothing was written since. */
  void audit() throws IOException {
    if (traffic.writes() || traffic.cold()) {
      try (Store reopened = source.open()) {
        source.check(reopened, written);
      }
    }
  }

  /** What the store said of its settings when it was first opened. */
  Map<String, String> settings() {
    return settings;
  }

  /** The figures so far. They include the page cache, so call this before the audit. */
  Map<Slice, Map<Metric, Double>> figures() throws IOException {
    int threads = source.cell().threads();
    long entries =
        source.cell().operation().scans() ? measured.scanned : measured.operations.count();
    if (entries == 0) {
      throw new IllegalStateException("its inserts filled the store in the warm-up; set a rate");
    }
    meter.sampleCache(source.directory());
    whole.put(Metric.ELAPSED, (double) measured.elapsedNanos / threads);
    if (traffic.mix().writes()) {
      // The elapsed time is a sum over the threads.
      measured.addDeferredWork(threads * settleNanos);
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
    whole.put(Metric.DISK, (double) Disk.allocatedBytes(source.directory()));
    if (traffic.mix().writes()) {
      whole.put(Metric.SETTLE, (double) settleNanos / entries);
    }
    Map<Slice, Map<Metric, Double>> figures = new TreeMap<>(series.points());
    figures.put(Slice.WHOLE, whole);
    for (Part part : Part.values()) {
      Map<Metric, Double> ofPart = measured.figures(part, threads);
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

  /** The latencies behind the percentiles in {@link #figures}, except those of a series. */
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

  @Override
  public void close() {
    meter.close();
    if (pool != null) {
      pool.close();
    }
    if (store != null) {
      store.close();
    }
  }

  private void open(boolean checkFirst) throws IOException {
    store = source.open();
    if (count == 0) {
      settings = store.effectiveSettings();
    }
    if (checkFirst) {
      source.check(store, List.of());
    }
    pool = new ClientPool(source, store, source.seed() + count++ * source.cell().threads(), clocks);
  }

  private void runAndClose(Consumer<Client> task) throws IOException {
    long settleStart;
    try (Store open = requireNonNull(store)) {
      try (ClientPool clients = requireNonNull(pool)) {
        store = null;
        pool = null;
        counters.start(open.counters());
        clients.each(client -> counters.start(open.threadCounters()));
        meter.start();
        clients.each(task);
        meter.stop();
        clients.each(client -> counters.stop(open.threadCounters()));
        collect(clients.clients());
      }
      settleStart = System.nanoTime();
      if (traffic.writes()) {
        meter.start();
        open.settle();
        meter.sample();
      }
      counters.stop(open.counters());
    }
    if (traffic.writes()) {
      Disk.sync(source.directory());
      meter.stop();
      settleNanos += System.nanoTime() - settleStart;
    }
  }

  private void runWhole(Client client) {
    client.limiter.restart();
    if (!traffic.series()) {
      client.run(
          traffic.finite() && !traffic.timed()
              ? Client.Until.FINISHED
              : Client.Until.seconds(traffic.seconds()));
    } else if (traffic.stage() == Stage.EMPTY) {
      series.overGrowth(client, source.cell().data().entries(), meter, source.directory());
    } else {
      series.overTime(client, traffic.seconds());
    }
  }

  private void runBriefly(Client client, long lookups) {
    client.limiter.restart();
    client.run(Client.Until.steps(traffic.mix().scansAll() ? 1 : lookups));
  }

  private void collect(List<Client> clients) {
    for (int place = 0; place < clients.size(); place++) {
      Client client = clients.get(place);
      client.recording.moveTo(place < source.cell().threads() ? measured : background);
      meter.excuseCpu(client.limiter.spunNanos());
      if (client.operations.writer != null) {
        written.add(client.operations);
      }
    }
  }
}
