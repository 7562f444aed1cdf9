package dev.kvbench.jmh;

import dev.kvbench.data.Generator;
import dev.kvbench.engine.ConfiguredStore;
import dev.kvbench.engine.Engine;
import dev.kvbench.engine.EngineCounters;
import dev.kvbench.engine.Warmup;
import dev.kvbench.engine.WatchedSteps;
import dev.kvbench.engine.bulk.Load;
import dev.kvbench.probe.Meter;
import dev.kvbench.probe.Scratch;
import dev.kvbench.protocol.Job;
import dev.kvbench.protocol.Reply;
import dev.kvbench.result.Outcome;
import dev.kvbench.spec.Cell;
import dev.kvbench.spec.Metric;
import dev.kvbench.spec.Turn;
import java.io.IOException;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.openjdk.jmh.runner.options.VerboseMode;

/** What timing a read pass and timing a load share: the data set, and the sums of their turns. */
public abstract sealed class BulkEngine implements Engine permits LoadEngine, ReadEngine {
  final Job job;
  final Cell cell;
  final ConfiguredStore configured;
  final Generator data;
  final Meter meter;
  final Warmup warmer = new Warmup();
  final EngineCounters counters = new EngineCounters();
  Map<String, String> settings = Map.of();
  Map<Metric, Double> warmup = Map.of();

  /** Null until {@link #watch}. */
  @Nullable WatchedSteps watched;

  Turn turn = new Turn(0, 0);

  /** The benchmark's calls, their entries and their time, over all turns. */
  long calls;

  long entries;
  double nanos;

  BulkEngine(Job job) {
    this.job = job;
    this.cell = job.cell();
    this.configured = ConfiguredStore.of(cell);
    this.data = Generator.of(cell, job.dataSeed(), job.scratch());
    this.meter = new Meter(job.profile());
  }

  public static BulkEngine of(Job job) {
    return job.cell().workload().writes() ? new LoadEngine(job) : new ReadEngine(job);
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

  @Override
  public Reply takeTurn(Turn next) {
    watch();
    return Reply.DONE.with(Metric.TIME, time(next, VerboseMode.SILENT));
  }

  @Override
  public Reply measure() throws IOException {
    if (calls == 0) {
      System.out.println(
          "# "
              + cell
              + "\n# kvbench forked this JVM and warmed it up, so JMH's warning below does not apply.");
      time(new Turn(0, job.iterations().millis()), VerboseMode.NORMAL);
    }
    Outcome.Measured outcome = outcome();
    forget();
    String benchmark = Benchmarks.nameFor(cell);
    return new Reply(
        outcome,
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
          return this;
        });
  }

  /** The verified figures of the turns so far. */
  abstract Outcome.Measured outcome() throws IOException;

  /** From now on each step is timed, to find the machine's delays and a timer's stalls. */
  void watch() {
    if (watched == null) {
      meter.cores().newClients();
      BenchmarkThread.run(
          () ->
              watched =
                  new WatchedSteps(meter.cores().delaysOfThisThread(1), !cell.workload().writes()));
    }
  }

  double passes() {
    return (double) entries / data.entries();
  }

  void forget() {
    meter.reset();
    counters.reset();
    calls = 0;
    entries = 0;
    nanos = 0;
  }

  /** Adds a turn to the sums, and returns its nanoseconds for each entry. */
  double time(Turn next, VerboseMode log) {
    long callsBefore = calls;
    long entriesBefore = entries;
    turn = next;
    double each =
        JmhTimer.nanosPerCall(
            cell.workload().writes() ? "write" : "read",
            job.iterations().singleShot() || turn.partsOfALoad() > 1,
            turn.millis(),
            log);
    double spent = each * (calls - callsBefore);
    nanos += spent;
    return spent / Math.max(1, entries - entriesBefore);
  }
}
