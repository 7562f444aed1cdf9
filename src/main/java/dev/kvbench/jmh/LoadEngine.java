package dev.kvbench.jmh;

import static java.util.Objects.requireNonNull;

import dev.kvbench.engine.WatchedSteps;
import dev.kvbench.engine.bulk.Load;
import dev.kvbench.engine.bulk.SmallLoads;
import dev.kvbench.probe.Scratch;
import dev.kvbench.protocol.Job;
import dev.kvbench.protocol.Reply;
import dev.kvbench.result.Outcome;
import dev.kvbench.spec.Metric;
import dev.kvbench.spec.Slice;
import dev.kvbench.spec.Turn;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Executors;
import org.jspecify.annotations.Nullable;

/** Times loads of an empty store, whole or in parts. */
final class LoadEngine extends BulkEngine {
  private final List<Load.Cost> loads = new ArrayList<>();
  private @Nullable Load load;
  private boolean prepared;
  private boolean loadIsWhole;

  LoadEngine(Job job) {
    super(job);
  }

  /** This is the whole warm-up. It does not wait for a steady speed, so rivals cannot spoil it. */
  @Override
  public void prepare() {
    prepared = true;
    BenchmarkThread.run(
        () -> {
          WorkerBenchmark.ENGINE.set(this);
          if (job.iterations().untilSteady()) {
            warmup =
                warmer.runAtAnySpeed(
                    job.iterations(),
                    new SmallLoads(configured, data, Scratch.emptied(job.storeDir())));
          }
          return this;
        });
  }

  @Override
  public void warmUp() {
    if (!prepared) {
      prepare();
    }
  }

  @Override
  public Reply takeTurn(Turn next) {
    watch();
    BenchmarkThread.run(Executors.callable(requireNonNull(watched)::continued));
    return super.takeTurn(next);
  }

  @Override
  public Reply measure() throws IOException {
    if (!job.iterations().singleShot()) {
      watch();
    }
    return super.measure();
  }

  @Override
  Outcome.Measured outcome() {
    Map<Metric, Double> figures =
        meter.costs((double) entries, (double) loads.size() * cell.data().flatBytes());
    figures.putAll(warmup);
    figures.putAll(counters.figures(0, loads.size()));
    Map<Slice, Map<Metric, Double>> slices = new HashMap<>(Map.of(Slice.WHOLE, figures));
    if (watched != null && turn.partsOfALoad() > 1) {
      figures.put(Metric.TIMER_STALLS, watched.timerShare());
    }
    if (watched != null && watched.knowsDelays()) {
      figures.put(Metric.DISTURBED, watched.machineNanos() / nanos);
      slices.put(
          Slice.WHOLE.asUndisturbed(),
          Map.of(Metric.TIME, (nanos - watched.machineNanos()) / entries));
    }
    Load.Cost sum = Load.Cost.sum(loads);
    return new Outcome.Measured(
        Map.of(
            Metric.TIME, List.of(nanos / passes()),
            Metric.SETTLE, List.of((double) sum.settleNanos() / loads.size()),
            Metric.DISK, List.of((double) sum.diskBytes() / loads.size())),
        slices);
  }

  @Override
  void forget() {
    super.forget();
    loads.clear();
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
}
