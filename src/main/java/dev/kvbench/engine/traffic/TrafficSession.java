package dev.kvbench.engine.traffic;

import static java.util.Objects.requireNonNull;

import dev.kvbench.probe.Disk;
import dev.kvbench.probe.Memory;
import dev.kvbench.probe.Meter;
import dev.kvbench.probe.PageCache;
import dev.kvbench.result.Outcome;
import dev.kvbench.spec.Metric;
import dev.kvbench.spec.Operation;
import dev.kvbench.spec.Procedure;
import dev.kvbench.spec.Slice;
import dev.kvbench.spec.Stage;
import dev.kvbench.spec.Traffic;
import dev.kvbench.spec.Turn;
import dev.kvbench.store.Store;
import java.io.IOException;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.atomic.DoubleAdder;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Opens a store, runs its traffic and closes it, once or several times. */
final class TrafficSession implements AutoCloseable {
  private final TrafficSource source;
  private final Traffic traffic;
  private final Meter meter;
  private final Supplier<NanoClock> clocks;
  private final Series series = new Series();

  /** The figures of opening and warming up. */
  private final Map<Metric, Double> setUp = new EnumMap<>(Metric.class);

  private final List<Operations> written = new ArrayList<>();

  private TrafficFigures figures;
  private @Nullable TrafficTurns turns;
  private @Nullable Store store;
  private @Nullable ClientPool pool;
  private @Nullable MemoryWatch memory;

  /** Those of the next clients. Each starts with its first task. */
  private List<ExecutorService> threads;

  private Map<String, String> settings = Map.of();
  private long openings;

  TrafficSession(TrafficSource source, String profile, Supplier<NanoClock> clocks) {
    this.meter = new Meter(profile);
    this.clocks = clocks;
    this.source = source;
    this.traffic = source.traffic();
    this.figures = new TrafficFigures(source, meter);
    this.threads = ClientPool.threadsFor(traffic);
  }

  /** Opens the store, and reads everything, which checks the load and fills every cache. */
  void prepare() throws IOException {
    long start = System.nanoTime();
    Store opened = open();
    if (traffic.operation() == Operation.READ_KEY && !traffic.finite()) {
      setUp.put(Metric.OPEN, (double) (System.nanoTime() - start));
      source.readOne(opened);
      setUp.put(Metric.FIRST_READ, (double) (System.nanoTime() - start));
    }
    if (traffic.stage() != Stage.EMPTY) {
      checkLoad(opened);
    }
    if (traffic.ages() && source instanceof GeneratedSource generated) {
      setUp.put(
          Metric.AGED,
          (double) Aging.age(requireNonNull(store), generated.data(), traffic.stage()));
    }
    if (traffic.procedure().memoryLevel() > 0) {
      watchMemory();
    }
  }

  void warmUp() throws IOException {
    if (store == null) {
      prepare();
    }
    startClients();
    if (!traffic.finite() && traffic.warmupSeconds() > 0) {
      setUp.putAll(clients().warmUp(traffic));
      // The work that the warm-up deferred must not be charged to the measurement.
      settle();
    }
  }

  /** Runs the traffic for one turn, and returns the nanoseconds for each of its calls. */
  double takeTurn(Turn turn) {
    if (turns == null) {
      turns = new TrafficTurns(clients(), meter);
      startCounters();
    }
    return turns.take(turn);
  }

  /** Runs the traffic, or what the turns have left of it, and closes the store. */
  void measure() throws IOException {
    TrafficTurns taken = turns;
    if (taken != null) {
      taken.finish();
      figures.collect(clients());
      setUp.put(Metric.TIMER_STALLS, taken.timerShare());
      stopCounters();
      settleAndClose();
    } else if (traffic.soak()) {
      runAndClose(clients -> series.overSoak(clients, traffic, figures, meter));
    } else if (traffic.judgesLevels()
        && traffic.procedure().records(Procedure.Recording.WHOLE)
        && !traffic.finite()) {
      runAndClose(this::runInQuarters);
    } else {
      runAndClose(each(this::runWhole));
    }
  }

  /**
   * Runs the traffic with new figures, and leaves the store open. Returns the nanoseconds that it
   * took to settle.
   */
  long probe(double seconds, boolean settles) throws IOException {
    figures = new TrafficFigures(source, meter);
    startCounters();
    figures.record(clients(), client -> client.runFor(seconds));
    stopCounters();
    long settling = 0;
    if (settles) {
      long start = System.nanoTime();
      settle();
      settling = System.nanoTime() - start;
      figures.addSettling(settling);
    }
    figures.counters.stop(requireNonNull(store).counters());
    return settling;
  }

  /** Closes the store after its probes. */
  void endSearch() throws IOException {
    runAndClose(clients -> {});
  }

  /** A few operations on evicted files. More would find what the first ones had read ahead. */
  void cold(long lookups) throws IOException {
    setUp.merge(Metric.RESIDENT, PageCache.evict(source.directory()), Math::max);
    open();
    startClients();
    setUp.merge(Metric.PRELOADED, PageCache.residentShare(source.directory()), Math::max);
    runAndClose(each(client -> runBriefly(client, lookups)));
  }

  /** The same without eviction, to warm the JIT on the paths that a newly opened store takes. */
  void reopened(long lookups) throws IOException {
    open();
    startClients();
    runAndClose(each(client -> runBriefly(client, lookups)));
  }

  /** Checks the closed store, unless {@link #warmUp} has and nothing was written since. */
  void audit() throws IOException {
    if (traffic.changesFiles()) {
      source.checkClosed(written);
    }
  }

  /** Those of the open store. */
  ClientPool clients() {
    return requireNonNull(pool);
  }

  /** What the store said of its settings when it was first opened. */
  Map<String, String> settings() {
    return settings;
  }

  /** Adds figures of the set-up that were taken elsewhere. */
  void note(Map<Metric, Double> more) {
    setUp.putAll(more);
  }

  /** The figures so far. They include the page cache, so call this before the audit. */
  Outcome.Measured outcome() throws IOException {
    Outcome.Measured measured = figures.outcome();
    Map<Slice, Map<Metric, Double>> all = new TreeMap<>(measured.figures());
    all.putAll(series.points());
    Map<Metric, Double> whole = new EnumMap<>(requireNonNull(all.get(Slice.WHOLE)));
    whole.putAll(setUp);
    all.put(Slice.WHOLE, whole);
    return new Outcome.Measured(Map.of(), all, measured.histograms(), "")
        .with(measured.breakdown());
  }

  @Override
  public void close() {
    meter.close();
    threads.forEach(ExecutorService::shutdown);
    if (memory != null) {
      memory.close();
    }
    if (pool != null) {
      pool.close();
    }
    if (store != null) {
      store.close();
    }
  }

  private Store open() throws IOException {
    store = source.open();
    return store;
  }

  /**
   * The memory that the audit and the ageing left with the allocator is not the traffic's, so it
   * starts anew.
   */
  private void watchMemory() throws IOException {
    Store checked = requireNonNull(store);
    store = null;
    checked.close();
    Memory.release();
    Store opened = open();
    memory = new MemoryWatch(opened);
    if (traffic.fillsMemory()
        && source instanceof GeneratedSource generated
        && !new MemoryFill(opened, generated.data(), traffic, memory, threads).run()) {
      memory.stillRising();
    }
  }

  private void checkLoad(Store opened) throws IOException {
    if (!source.configured().config().randomBeyondMemory()) {
      source.check(opened, List.of());
      return;
    }
    // Opened for random reads, a store would fetch the audit's pages one at a time.
    store = null;
    opened.close();
    source.checkClosed(List.of());
    open();
  }

  private void startClients() {
    if (openings == 0) {
      settings = requireNonNull(store).effectiveSettings();
    }
    pool =
        new ClientPool(
            source,
            requireNonNull(store),
            threads,
            source.seed() + openings++ * traffic.threads(),
            clocks,
            meter.cores());
    threads = ClientPool.threadsFor(traffic);
  }

  private void settle() throws IOException {
    if (traffic.writes()) {
      requireNonNull(store).settle();
      Disk.sync(source.directory());
    }
  }

  /** The work in which every client does this task once. */
  private Consumer<ClientPool> each(Consumer<Client> task) {
    return clients -> figures.record(clients, task);
  }

  private void startCounters() {
    Store open = requireNonNull(store);
    figures.counters.start(open.counters());
    clients().each(client -> figures.counters.start(open.threadCounters()));
  }

  /** Stops those of the threads. Those of the store run on until it has settled. */
  private void stopCounters() {
    Store open = requireNonNull(store);
    clients().each(client -> figures.counters.stop(open.threadCounters()));
  }

  private void runAndClose(Consumer<ClientPool> work) throws IOException {
    startCounters();
    long start = System.nanoTime();
    work.accept(clients());
    if (memory != null) {
      setUp.putAll(memory.finish(start));
    }
    stopCounters();
    settleAndClose();
  }

  private void settleAndClose() throws IOException {
    long settleStart;
    try (Store open = requireNonNull(store)) {
      try (ClientPool clients = clients()) {
        store = null;
        pool = null;
        clients.clients().stream()
            .map(client -> client.operations)
            .filter(operations -> operations.writer != null)
            .forEach(written::add);
      }
      settleStart = System.nanoTime();
      if (traffic.writes()) {
        meter.start();
        open.settle();
        meter.sample();
      }
      figures.counters.stop(open.counters());
    }
    if (traffic.writes()) {
      Disk.sync(source.directory());
      meter.stop();
      figures.addSettling(System.nanoTime() - settleStart);
    }
  }

  /** One schedule runs through all four, and the last is held against the first. */
  private void runInQuarters(ClientPool clients) {
    DoubleAdder slowdowns = new DoubleAdder();
    figures.record(
        clients,
        client -> {
          double slowdown = client.runInQuarters(traffic.seconds());
          slowdowns.add(client.limiter.measured() ? slowdown : 0);
        });
    setUp.put(Metric.SLOWDOWN, slowdowns.sum() / traffic.threads());
  }

  private void runWhole(Client client) {
    if (traffic.series() && traffic.stage() == Stage.EMPTY) {
      series.overGrowth(client, source.cell().data().entries(), meter, source.directory());
    } else if (traffic.series()) {
      series.overTime(client, traffic.seconds());
    } else if (traffic.finite() && !traffic.timed()) {
      client.limiter.restart();
      client.run(Client.Until.FINISHED);
    } else {
      client.runFor(traffic.seconds());
    }
  }

  private void runBriefly(Client client, long lookups) {
    client.limiter.restart();
    client.run(Client.Until.steps(traffic.mix().scansAll() ? 1 : lookups));
  }
}
