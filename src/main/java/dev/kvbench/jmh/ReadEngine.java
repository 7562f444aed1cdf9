package dev.kvbench.jmh;

import static java.util.Objects.requireNonNull;

import dev.kvbench.engine.Warmup;
import dev.kvbench.engine.WatchedSteps;
import dev.kvbench.engine.bulk.ReadSession;
import dev.kvbench.protocol.Job;
import dev.kvbench.result.Outcome;
import dev.kvbench.spec.Metric;
import dev.kvbench.spec.Slice;
import dev.kvbench.spec.Turn;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Executors;
import org.jspecify.annotations.Nullable;
import org.openjdk.jmh.runner.options.VerboseMode;

/** Times a read pass of a loaded store. */
final class ReadEngine extends BulkEngine {
  private final Warmup.Step warmupStep = Warmup.timing(() -> session().read());
  private @Nullable ReadSession session;
  private boolean stillGrowing;

  ReadEngine(Job job) {
    super(job);
  }

  /** Opens the store, and runs each piece of the code once. */
  @Override
  public void prepare() {
    BenchmarkThread.run(
        () -> {
          WorkerBenchmark.ENGINE.set(this);
          session = new ReadSession(cell.operation(), configured, data, job.storeDir());
          settings = session.effectiveSettings();
          if (job.iterations().untilSteady()) {
            session.startChunks();
            warmupStep.take();
          }
          return this;
        });
    if (job.iterations().untilSteady()) {
      // JMH's first run sets off the JIT, which should be done with that before the warm-up ends.
      time(new Turn(job.iterations().windowMillis(), 1), VerboseMode.SILENT);
      forget();
    }
  }

  /** JMH's own warm-up is a count that is fixed in advance. This one ends when it is steady. */
  @Override
  public void warmUp() {
    if (session == null) {
      prepare();
    }
    if (job.iterations().untilSteady()) {
      BenchmarkThread.run(() -> warmup = warmer.run(job.iterations(), warmupStep));
    }
  }

  @Override
  public void close() {
    super.close();
    if (session != null) {
      BenchmarkThread.run(Executors.callable(session::close));
    }
  }

  @Override
  Outcome.Measured outcome() throws IOException {
    meter.sampleCache(job.storeDir());
    BenchmarkThread.run(Executors.callable(session()::audit));
    Map<Metric, Double> figures = meter.costs((double) entries, 0);
    figures.putAll(warmup);
    figures.putAll(counters.figures(entries, 0));
    if (watched != null) {
      figures.put(Metric.TIMER_STALLS, watched.timerShare());
    }
    if (stillGrowing) {
      figures.put(Metric.STEADY, 0.0);
    }
    if (job.iterations().untilSteady()) {
      figures.put(Metric.SAMPLED, Math.min(1, passes()));
    }
    return new Outcome.Measured(
        Map.of(Metric.TIME, List.of(nanos / passes())), Map.of(Slice.WHOLE, figures));
  }

  void startReading() throws IOException {
    WatchedSteps steps = watched;
    if (steps != null) {
      // A timer's stall comes at the start of a turn, so only the untimed reading may meet it.
      steps.startTurn();
      Warmup.Step watchedStep =
          () -> {
            Warmup.Timed timed = warmupStep.take();
            steps.step();
            return timed;
          };
      stillGrowing |= !warmer.rewarm(job.iterations(), turn.rewarmMillis(), watchedStep);
      steps.endTurn();
    }
    counters.start(session().threadCounters());
    meter.start();
  }

  void read() {
    entries += session().read();
    calls++;
  }

  void stopReading() {
    meter.stop();
    counters.stop(session().threadCounters());
  }

  private ReadSession session() {
    return requireNonNull(session);
  }
}
