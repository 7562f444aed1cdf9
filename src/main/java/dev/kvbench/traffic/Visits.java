package dev.kvbench.traffic;

import dev.kvbench.model.Metric;
import dev.kvbench.model.Part;
import dev.kvbench.model.Slice;
import dev.kvbench.model.Stage;
import dev.kvbench.model.Traffic;
import dev.kvbench.probe.Disk;
import dev.kvbench.probe.Meter;
import dev.kvbench.probe.PageCache;
import dev.kvbench.store.Store;
import java.io.IOException;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Opens a store, runs its traffic and closes it, once or several times, and adds up the cost. */
final class Visits implements AutoCloseable {
  private final Trial trial;
  private final Traffic traffic;
  private final Meter meter = new Meter();
  private final Recording measured = new Recording();
  private final Recording beside = new Recording();
  private final Series series = new Series();
  private final Map<Metric, Double> whole = new EnumMap<>(Metric.class);
  private @Nullable Work written;
  private Map<String, String> settings = Map.of();
  private long count;
  private long settleNanos;

  Visits(Trial trial) {
    this.trial = trial;
    this.traffic = trial.traffic();
  }

  /** Reads everything first, which checks the load and warms every cache; then warms up. */
  void warm() throws IOException {
    visit(
        (store, crew) -> {
          if (!traffic.finite() && traffic.warmupSeconds() > 0) {
            whole.putAll(crew.warmUp(traffic));
            // What the warm-up put off is not the measurement's to pay.
            if (traffic.writes()) {
              store.settle();
              Disk.sync(trial.directory());
            }
          }
        },
        this::runWhole,
        true);
  }

  /** A few operations on evicted files. More would find what the first ones had read ahead. */
  void cold(long lookups) throws IOException {
    whole.merge(Metric.RESIDENT, PageCache.evict(trial.directory()), Math::max);
    visit(
        (store, crew) ->
            whole.merge(Metric.PRELOADED, PageCache.residentShare(trial.directory()), Math::max),
        client -> runBriefly(client, lookups),
        false);
  }

  /** The same without eviction, to warm the JIT on the paths that a newly opened store takes. */
  void reopened(long lookups) throws IOException {
    visit((store, crew) -> {}, client -> runBriefly(client, lookups), false);
  }

  /** Checks the closed store, unless {@link #warm} has and nothing was written since. */
  void audit() throws IOException {
    if (traffic.writes() || traffic.cold()) {
      try (Store store = trial.open()) {
        trial.check(store, written);
      }
    }
  }

  /** What the store said of its settings when it was first opened. */
  Map<String, String> settings() {
    return settings;
  }

  /** The figures so far. They include the page cache, so they are due before the audit. */
  Map<Slice, Map<Metric, Double>> figures() throws IOException {
    int threads = trial.cell().threads();
    long entries =
        trial.cell().operation().scans() ? measured.scanned : measured.operations.count();
    if (entries == 0) {
      throw new IllegalStateException("its inserts filled the store in the warm-up; set a rate");
    }
    meter.sampleCache(trial.directory());
    whole.put(Metric.ELAPSED, (double) measured.elapsedNanos / threads);
    if (traffic.mix().writes()) {
      measured.addDeferredWork(settleNanos);
    }
    whole.putAll(measured.figures(threads, entries));
    whole.putAll(
        meter.costs((double) entries, (double) (measured.storedBytes + beside.storedBytes)));
    if (!traffic.writes()) {
      // Reads store nothing, so the bytes written are divided by the data that the store holds.
      meter
          .writtenBytes()
          .ifPresent(
              bytes -> whole.put(Metric.WRITTEN, (double) bytes / trial.cell().data().flatBytes()));
    }
    whole.put(Metric.DISK, (double) Disk.allocatedBytes(trial.directory()));
    if (traffic.mix().writes()) {
      whole.put(Metric.SETTLE, (double) settleNanos / entries);
    }
    Map<Slice, Map<Metric, Double>> figures = new TreeMap<>(series.points());
    figures.put(Slice.WHOLE, whole);
    for (Part part : Part.values()) {
      Map<Metric, Double> ofPart = measured.figures(part, threads);
      ofPart.putAll(beside.figures(part, 1));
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

  @Override
  public void close() {
    meter.close();
  }

  private interface Overture {
    void play(Store store, Crew crew) throws IOException;
  }

  private void visit(Overture overture, Consumer<Client> task, boolean readAllFirst)
      throws IOException {
    long settleStart;
    try (Store store = trial.open()) {
      if (count == 0) {
        settings = store.effectiveSettings();
      }
      if (readAllFirst && traffic.stage() != Stage.EMPTY) {
        trial.check(store, null);
      }
      try (Crew crew = new Crew(trial, store, trial.seed() + count++ * trial.cell().threads())) {
        overture.play(store, crew);
        meter.start();
        crew.each(task);
        meter.stop();
        collect(crew.clients());
      }
      settleStart = System.nanoTime();
      if (traffic.writes()) {
        meter.start();
        store.settle();
        meter.sample();
      }
    }
    if (traffic.writes()) {
      Disk.sync(trial.directory());
      meter.stop();
      settleNanos += System.nanoTime() - settleStart;
    }
  }

  private void runWhole(Client client) {
    client.pacer.restart();
    if (!traffic.series()) {
      client.run(
          traffic.finite() ? Client.Until.FINISHED : Client.Until.seconds(traffic.seconds()));
    } else if (traffic.stage() == Stage.EMPTY) {
      series.overGrowth(client, trial.cell().data().entries(), meter, trial.directory());
    } else {
      series.overTime(client, traffic.seconds());
    }
  }

  private void runBriefly(Client client, long lookups) {
    client.pacer.restart();
    client.run(Client.Until.steps(traffic.mix().scansAll() ? 1 : lookups));
  }

  private void collect(List<Client> clients) {
    for (int place = 0; place < clients.size(); place++) {
      Client client = clients.get(place);
      client.recording.moveTo(place < trial.cell().threads() ? measured : beside);
      meter.excuseCpu(client.pacer.spunNanos());
      if (client.work.writes()) {
        written = client.work;
      }
    }
  }
}
