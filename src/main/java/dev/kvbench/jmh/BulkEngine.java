package dev.kvbench.jmh;

import static java.util.Objects.requireNonNull;

import dev.kvbench.data.Generator;
import dev.kvbench.engine.ConfiguredStore;
import dev.kvbench.engine.Engine;
import dev.kvbench.engine.EngineCounters;
import dev.kvbench.engine.Warmup;
import dev.kvbench.engine.WatchedSteps;
import dev.kvbench.engine.bulk.Load;
import dev.kvbench.engine.bulk.ReadSession;
import dev.kvbench.engine.bulk.SmallLoads;
import dev.kvbench.probe.Meter;
import dev.kvbench.probe.Scratch;
import dev.kvbench.protocol.Job;
import dev.kvbench.protocol.Reply;
import dev.kvbench.result.Outcome;
import dev.kvbench.spec.Cell;
import dev.kvbench.spec.Metric;
import dev.kvbench.spec.Slice;
import dev.kvbench.spec.Turn;
import java.io.IOException;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.runner.Runner;
import org.openjdk.jmh.runner.RunnerException;
import org.openjdk.jmh.runner.options.Options;
import org.openjdk.jmh.runner.options.OptionsBuilder;
import org.openjdk.jmh.runner.options.TimeValue;
import org.openjdk.jmh.runner.options.VerboseMode;

/** Times a bulk pass with JMH. JMH does not fork, because the worker is already a fork. */
public final class BulkEngine implements Engine {
  static {
    // No benchmark uses a Blackhole, and detecting its mode would start two more JVMs.
    System.setProperty("jmh.blackhole.autoDetect", "false");
    System.setProperty("jmh.executor", "CUSTOM");
    System.setProperty("jmh.executor.class", BenchmarkThread.class.getName());
  }

  private final Job job;
  private final Cell cell;
  private final ConfiguredStore configured;
  private final Generator data;
  private final Meter meter;
  private final Warmup warmer = new Warmup();
  private final EngineCounters counters = new EngineCounters();
  private final List<Load.Cost> loads = new ArrayList<>();
  private Map<String, String> settings = Map.of();
  private Map<Metric, Double> warmup = Map.of();
  private Warmup.@Nullable Step warmupStep;
  private @Nullable ReadSession reads;
  private @Nullable Load load;

  /** Null until the first turn, or the first measured load. */
  private @Nullable WatchedSteps watched;

  private Turn turn = new Turn(0, 0);
  private boolean loadIsWhole;
  private boolean stillGrowing;

  /** The benchmark's calls, their entries and their time, over all turns. */
  private long calls;

  private long entries;
  private double nanos;

  public BulkEngine(Job job) {
    this.job = job;
    this.cell = job.cell();
    this.configured = ConfiguredStore.of(cell);
    this.data = Generator.of(cell, job.dataSeed(), job.scratch());
    this.meter = new Meter(job.profile());
  }

  /** It leaves the audit to the reads, each of which compares every byte. */
  @Override
  public void load() throws IOException {
    Load untimed = new Load(ConfiguredStore.of(cell.load()), data, Scratch.emptied(job.storeDir()));
    untimed.write();
    untimed.settle();
  }

  @Override
  public void verify() throws IOException {
    Load.audit(configured, data, job.storeDir());
  }

  /** Gives every entry of a closed data set another value, and verifies that. */
  public void rewrite() throws IOException {
    Load again = new Load(configured, data.withOtherValues(), job.storeDir());
    again.write();
    again.finish();
  }

  /** Compares every byte of a closed data set with what {@link #rewrite} gives it. */
  public void verifyRewritten() throws IOException {
    Load.audit(configured, data.withOtherValues(), job.storeDir());
  }

  /**
   * Opens the store for reads, and runs each piece of their code once. Loads warm up fully here.
   */
  @Override
  public void prepare() {
    BenchmarkThread.run(
        () -> {
          WorkerBenchmark.ENGINE.set(this);
          if (cell.workload().writes()) {
            warmupStep = new SmallLoads(configured, data, Scratch.emptied(job.storeDir()));
          } else {
            reads = new ReadSession(cell.operation(), configured, data, job.storeDir());
            settings = reads.effectiveSettings();
            warmupStep = Warmup.timing(reads::read);
          }
          if (job.iterations().untilSteady() && reads != null) {
            reads.startChunks();
            warmupStep.take();
          } else if (job.iterations().untilSteady()) {
            warmup = warmer.runAtAnySpeed(job.iterations(), warmupStep);
          }
          return this;
        });
    if (reads != null && job.iterations().untilSteady()) {
      // JMH's first run sets off the JIT, which should be done with that before the warm-up ends.
      time(new Turn(job.iterations().windowMillis(), 1), VerboseMode.SILENT);
      forget();
    }
  }

  /** JMH's own warm-up is a count that is fixed in advance. This one ends when it is steady. */
  @Override
  public void warmUp() {
    if (warmupStep == null) {
      prepare();
    }
    if (job.iterations().untilSteady() && reads != null) {
      BenchmarkThread.run(() -> warmup = warmer.run(job.iterations(), requireNonNull(warmupStep)));
    }
  }

  @Override
  public Reply takeTurn(Turn next) {
    watch();
    if (reads == null) {
      BenchmarkThread.run(Executors.callable(requireNonNull(watched)::continued));
    }
    return Reply.DONE.with(Metric.TIME, time(next, VerboseMode.SILENT));
  }

  /** After an exception JMH keeps stale state, so this JVM must not measure again. */
  @Override
  public Reply measure() throws IOException {
    if (calls == 0) {
      System.out.println(
          "# "
              + cell
              + "\n# kvbench forked this JVM and warmed it up, so JMH's warning below does not apply.");
      if (reads == null && !job.iterations().singleShot()) {
        watch();
      }
      time(new Turn(0, job.iterations().millis()), VerboseMode.NORMAL);
    }
    ReadSession session = reads;
    if (session != null) {
      meter.sampleCache(job.storeDir());
      BenchmarkThread.run(Executors.callable(session::audit));
    }
    double passes = (double) entries / data.entries();
    Map<Metric, List<Double>> perPass = new EnumMap<>(Map.of(Metric.TIME, List.of(nanos / passes)));
    if (!loads.isEmpty()) {
      Load.Cost sum = Load.Cost.sum(loads);
      perPass.put(Metric.SETTLE, List.of((double) sum.settleNanos() / loads.size()));
      perPass.put(Metric.DISK, List.of((double) sum.diskBytes() / loads.size()));
    }
    Map<Metric, Double> figures =
        meter.costs((double) entries, (double) loads.size() * cell.data().flatBytes());
    figures.putAll(warmup);
    figures.putAll(counters.figures(session == null ? 0 : entries, loads.size()));
    Map<Slice, Map<Metric, Double>> slices = new HashMap<>(Map.of(Slice.WHOLE, figures));
    if (watched != null && (session != null || turn.partsOfALoad() > 1)) {
      figures.put(Metric.TIMER_STALLS, watched.timerShare());
    }
    if (watched != null && session == null && watched.knowsDelays()) {
      figures.put(Metric.DISTURBED, watched.machineNanos() / nanos);
      slices.put(
          Slice.WHOLE.asUndisturbed(),
          Map.of(Metric.TIME, (nanos - watched.machineNanos()) / entries));
    }
    if (stillGrowing) {
      figures.put(Metric.STEADY, 0.0);
    }
    if (session != null && job.iterations().untilSteady()) {
      figures.put(Metric.SAMPLED, Math.min(1, passes));
    }
    forget();
    String benchmark = Benchmarks.nameFor(cell);
    return new Reply(
        new Outcome.Measured(perPass, slices),
        configured.conditions(
            settings,
            configured.batchSize(),
            benchmark,
            BenchmarkParameters.valuesFor(cell, job.runSeed(), benchmark)));
  }

  @Override
  public void close() {
    meter.close();
    BenchmarkThread.run(
        () -> {
          WorkerBenchmark.ENGINE.remove();
          if (watched != null) {
            watched.close();
          }
          if (reads != null) {
            reads.close();
          }
          return this;
        });
  }

  void startReading() throws IOException {
    WatchedSteps steps = watched;
    if (steps != null) {
      // A timer's stall comes at the start of a turn, so only the untimed reading may meet it.
      steps.startTurn();
      Warmup.Step watchedStep =
          () -> {
            Warmup.Timed timed = requireNonNull(warmupStep).take();
            steps.step();
            return timed;
          };
      stillGrowing |= !warmer.rewarm(job.iterations(), turn.rewarmMillis(), watchedStep);
      steps.endTurn();
    }
    counters.start(requireNonNull(reads).threadCounters());
    meter.start();
  }

  void read() {
    entries += requireNonNull(reads).read();
    calls++;
  }

  void stopReading() {
    meter.stop();
    counters.stop(requireNonNull(reads).threadCounters());
  }

  void startWriting() throws IOException {
    if (load == null) {
      load = new Load(configured, data, Scratch.emptied(job.storeDir()));
      settings = load.effectiveSettings();
    }
    meter.start();
  }

  void write() {
    Load open = requireNonNull(load);
    WatchedSteps steps = watched;
    if (steps == null) {
      open.write();
      entries += data.entries();
      loadIsWhole = true;
    } else {
      entries -= open.entriesDone();
      steps.startTurn();
      loadIsWhole = open.writePart(turn.partsOfALoad(), steps::step);
      steps.endTurn();
      entries += open.entriesDone();
    }
    calls++;
  }

  void stopWriting() throws IOException {
    if (!loadIsWhole) {
      meter.stop();
      return;
    }
    Load whole = requireNonNull(load);
    load = null;
    meter.sample();
    loads.add(whole.settle());
    meter.stop();
    meter.sampleCache(job.storeDir());
    counters.stop(whole.counters());
    whole.audit();
  }

  private void watch() {
    if (watched == null) {
      meter.cores().newClients();
      BenchmarkThread.run(
          () -> watched = new WatchedSteps(meter.cores().delaysOfThisThread(1), reads != null));
    }
  }

  private void forget() {
    meter.reset();
    counters.reset();
    loads.clear();
    calls = 0;
    entries = 0;
    nanos = 0;
  }

  /** Adds a turn to the sums, and returns its nanoseconds for each entry. */
  private double time(Turn next, VerboseMode log) {
    long callsBefore = calls;
    long entriesBefore = entries;
    turn = next;
    double spent = nanosPerCall(turn.millis(), log) * (calls - callsBefore);
    nanos += spent;
    return spent / Math.max(1, entries - entriesBefore);
  }

  private double nanosPerCall(long millis, VerboseMode log) {
    Options options =
        new OptionsBuilder()
            .include(Benchmarks.OF_WORKERS + (reads == null ? ".write" : ".read"))
            .forks(0)
            .mode(
                job.iterations().singleShot() || turn.partsOfALoad() > 1
                    ? Mode.SingleShotTime
                    : Mode.AverageTime)
            .timeUnit(TimeUnit.NANOSECONDS)
            .warmupIterations(0)
            .measurementIterations(1)
            .measurementTime(TimeValue.milliseconds(millis))
            .verbosity(log)
            // Without this, an iteration's time could run out during its set-up.
            .syncIterations(true)
            // The runner keeps the deadline. JMH's would only interrupt a long pass.
            .timeout(TimeValue.days(365))
            .shouldFailOnError(true)
            .build();
    try {
      return new Runner(options).runSingle().getPrimaryResult().getScore();
    } catch (RunnerException e) {
      throw new IllegalStateException(e);
    }
  }
}
