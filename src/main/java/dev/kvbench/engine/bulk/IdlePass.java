package dev.kvbench.engine.bulk;

import dev.kvbench.data.Generator;
import dev.kvbench.engine.Engine;
import dev.kvbench.engine.Warmup;
import dev.kvbench.probe.Meter;
import dev.kvbench.protocol.Job;
import dev.kvbench.protocol.Reply;
import dev.kvbench.result.Outcome;
import dev.kvbench.spec.Iterations;
import dev.kvbench.spec.Metric;
import dev.kvbench.spec.Operation;
import dev.kvbench.spec.Slice;
import dev.kvbench.store.Store;
import java.io.IOException;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Measures the harness's own cost, by timing a bulk pass on a store that does nothing. */
public final class IdlePass implements Engine {
  private final Iterations iterations;
  private final Operation operation;
  private final Generator data;
  private final Store store;

  /** It is kept, so that the reads behind it are not dead code. */
  @SuppressWarnings("UnusedVariable")
  private volatile @Nullable Tally seen;

  public IdlePass(Job job) {
    iterations = job.iterations();
    operation = job.cell().operation();
    data = Generator.of(job.cell().data(), 0, job.seed());
    store = new IdleStore(data.shape());
  }

  @Override
  public void load() {}

  @Override
  public void verify() {}

  @Override
  public void warmUp() throws IOException {
    new Warmup().run(iterations, Warmup.timing(this::run));
  }

  @Override
  public Reply measure() {
    try (Meter meter = new Meter()) {
      long entries = 0;
      meter.start();
      long start = System.nanoTime();
      while (System.nanoTime() - start < iterations.windowMillis() * 1_000_000) {
        entries += run();
      }
      double nanos = (double) (System.nanoTime() - start) / entries;
      meter.stop();
      Outcome.Measured costs =
          new Outcome.Measured(Map.of(), Map.of(Slice.WHOLE, meter.costs((double) entries, 0)));
      return new Reply(costs.with(Metric.TIME, nanos), null);
    }
  }

  private long run() {
    switch (operation) {
      case WRITE -> Load.put(data, store, data.entries());
      case READ_KEY ->
          seen = Lookups.look(data, store.reader(), new Digest.Touch(), 0, data.entries());
      case READ_SEQ ->
          seen =
              Scan.walk(
                  store.cursor(), true, Direction.FORWARD, new Digest.Touch(), data.entries());
      default -> throw new IllegalArgumentException(operation + " has no floor");
    }
    return data.entries();
  }
}
