package dev.kvbench.jmh;

import static java.util.Objects.requireNonNull;

import dev.kvbench.data.Generator;
import dev.kvbench.engine.ConfiguredStore;
import dev.kvbench.engine.Engine;
import dev.kvbench.engine.Warmup;
import dev.kvbench.engine.bulk.Load;
import dev.kvbench.engine.bulk.ReadSession;
import dev.kvbench.engine.bulk.SmallLoads;
import dev.kvbench.probe.Meter;
import dev.kvbench.probe.Scratch;
import dev.kvbench.protocol.Job;
import dev.kvbench.protocol.Reply;
import dev.kvbench.result.Outcome;
import dev.kvbench.spec.Cell;
import dev.kvbench.spec.Iterations;
import dev.kvbench.spec.Metric;
import dev.kvbench.spec.Slice;
import java.io.IOException;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.runner.Runner;
import org.openjdk.jmh.runner.RunnerException;
import org.openjdk.jmh.runner.options.Options;
import org.openjdk.jmh.runner.options.OptionsBuilder;
import org.openjdk.jmh.runner.options.TimeValue;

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
  private final Map<Metric, Double> warmup = new EnumMap<>(Metric.class);
  private final List<Load.Cost> loads = new ArrayList<>();
  private Map<String, String> settings = Map.of();
  private @Nullable ReadSession reads;
  private @Nullable Load load;
  private long calls;
  private long entries;

  public BulkEngine(Job job) {
    this.job = job;
    this.cell = job.cell();
    this.configured = ConfiguredStore.of(cell);
    this.data = Generator.of(cell, job.seed());
    this.meter = new Meter(job.profile());
  }

  @Override
  public void load() throws IOException {
    Load untimed = new Load(ConfiguredStore.of(cell.load()), data, Scratch.emptied(job.storeDir()));
    untimed.write();
    untimed.finish();
  }

  /** JMH's own warm-up is a count that is fixed in advance. This one ends when it is steady. */
  @Override
  public void warmUp() {
    Iterations iterations = job.iterations();
    BenchmarkThread.run(
        () -> {
          WorkerBenchmark.ENGINE.set(this);
          if (!cell.workload().writes()) {
            reads = new ReadSession(cell.operation(), configured, data, job.storeDir());
            settings = reads.effectiveSettings();
          }
          if (iterations.untilSteady()) {
            warmup.putAll(
                reads != null
                    ? reads.warmUp(iterations)
                    : new Warmup()
                        .run(
                            iterations,
                            new SmallLoads(configured, data, Scratch.emptied(job.storeDir()))));
          }
          return this;
        });
  }

  /** After an exception JMH keeps stale state, so this JVM must not measure again. */
  @Override
  public Reply measure() {
    meter.reset();
    loads.clear();
    calls = 0;
    entries = 0;
    double nanosPerCall = runJmh();
    double passes = (double) entries / data.entries();
    Map<Metric, List<Double>> perPass =
        new EnumMap<>(Map.of(Metric.TIME, List.of(nanosPerCall * calls / passes)));
    if (!loads.isEmpty()) {
      Load.Cost sum = Load.Cost.sum(loads);
      perPass.put(Metric.SETTLE, List.of((double) sum.settleNanos() / calls));
      perPass.put(Metric.DISK, List.of((double) sum.diskBytes() / calls));
    }
    Map<Metric, Double> figures =
        meter.costs((double) entries, (double) loads.size() * cell.data().flatBytes());
    figures.putAll(warmup);
    if (cell.operation().looksUp() && job.iterations().untilSteady()) {
      figures.put(Metric.SAMPLED, Math.min(1, passes));
    }
    String benchmark = Benchmarks.nameFor(cell);
    return new Reply(
        new Outcome.Measured(perPass, Map.of(Slice.WHOLE, figures)),
        configured.conditions(
            settings,
            configured.batchSize(),
            benchmark,
            BenchmarkParameters.valuesFor(cell, job.seed(), benchmark)));
  }

  @Override
  public void close() {
    meter.close();
    BenchmarkThread.run(
        () -> {
          WorkerBenchmark.ENGINE.remove();
          if (reads != null) {
            reads.close();
          }
          return this;
        });
  }

  void startReading() {
    meter.start();
  }

  void read() {
    entries += requireNonNull(reads).read();
    calls++;
  }

  void stopReading() throws IOException {
    meter.stop();
    meter.sampleCache(job.storeDir());
    requireNonNull(reads).audit();
  }

  void startLoad() throws IOException {
    load = new Load(configured, data, Scratch.emptied(job.storeDir()));
    settings = load.effectiveSettings();
    meter.start();
  }

  void write() {
    requireNonNull(load).write();
  }

  void finishLoad() throws IOException {
    entries += data.entries();
    calls++;
    meter.sample();
    loads.add(requireNonNull(load).settle());
    meter.stop();
    meter.sampleCache(job.storeDir());
    load.audit();
  }

  private double runJmh() {
    System.out.println(
        "# "
            + cell
            + "\n# kvbench forked this JVM and warmed it up, so JMH's warning below does not apply.");
    Options options =
        new OptionsBuilder()
            .include(Benchmarks.OF_WORKERS + (reads == null ? ".write" : ".read"))
            .forks(0)
            .mode(job.iterations().singleShot() ? Mode.SingleShotTime : Mode.AverageTime)
            .timeUnit(TimeUnit.NANOSECONDS)
            .warmupIterations(0)
            .measurementIterations(1)
            .measurementTime(TimeValue.milliseconds(job.iterations().millis()))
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
