package dev.kvbench.workload;

import dev.kvbench.data.Generator;
import dev.kvbench.model.Job;
import dev.kvbench.model.Metric;
import dev.kvbench.model.Operation;
import dev.kvbench.model.Outcome;
import dev.kvbench.model.Reply;
import dev.kvbench.model.Slice;
import dev.kvbench.probe.Meter;
import dev.kvbench.store.Store;
import java.io.IOException;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Times the loop of a bulk pass on a store that does nothing, which leaves the harness's own cost.
 */
public final class IdlePass {
  private final Operation operation;
  private final Generator data;
  private final Store store;

  /** It is kept, so that the reads behind it are not dead code. */
  @SuppressWarnings("UnusedVariable")
  private volatile @Nullable Tally seen;

  private IdlePass(Job job) {
    operation = job.cell().operation();
    data = Generator.of(job.cell().data(), 0, job.seed());
    store = new IdleStore(data.shape());
  }

  public static Reply measure(Job job) throws IOException {
    IdlePass pass = new IdlePass(job);
    new Warmup().run(job.iterations(), Warmup.timing(pass::run));
    try (Meter meter = new Meter()) {
      long entries = 0;
      meter.start();
      long start = System.nanoTime();
      while (System.nanoTime() - start < job.iterations().windowMillis() * 1_000_000) {
        entries += pass.run();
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
          seen = Scan.walk(store, Direction.FORWARD, new Digest.Touch(), data.entries());
      default -> throw new IllegalArgumentException(operation + " has no floor");
    }
    return data.entries();
  }
}
