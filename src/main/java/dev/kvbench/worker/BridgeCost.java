package dev.kvbench.worker;

import static java.util.Objects.requireNonNull;

import com.google.common.math.Quantiles;
import com.google.common.primitives.Ints;
import com.google.common.primitives.Longs;
import dev.kvbench.engine.ConfiguredStore;
import dev.kvbench.model.Capability;
import dev.kvbench.protocol.Job;
import dev.kvbench.protocol.Reply;
import dev.kvbench.spec.Cell;
import dev.kvbench.spec.Metric;
import dev.kvbench.spec.Operation;
import dev.kvbench.spec.Traffic;
import dev.kvbench.store.Cursor;
import dev.kvbench.store.Reader;
import dev.kvbench.store.Store;
import dev.kvbench.store.Writer;
import java.io.IOException;
import java.util.Arrays;
import java.util.Map;

/**
 * What a cell's calls cost on an engine that does nothing, behind the same bridge. It is shown
 * beside the cell's figures, and never taken off them.
 */
final class BridgeCost {
  private static final int CALLS = 10_000;

  /** The first half warms the JIT. */
  private static final int REPEATS = 40;

  private final Store idle;
  private final Cell cell;
  private final int repeats;

  private BridgeCost(Store idle, Cell cell, int repeats) {
    this.idle = idle;
    this.cell = cell;
    this.repeats = repeats;
  }

  /** Adds the nanoseconds for each entry or operation, if the job's store has a bridge. */
  static Reply addTo(Reply reply, Job job) throws IOException {
    if (job.floor()) {
      return reply;
    }
    ConfiguredStore configured = ConfiguredStore.of(job.cell());
    try (Store idle = configured.provider().openIdle(configured.config()).orElse(null)) {
      if (idle == null) {
        return reply;
      }
      BridgeCost cost = new BridgeCost(idle, job.cell(), repeatsFor(job));
      boolean deletesRanges = configured.provider().facts().has(Capability.DELETE_RANGE);
      return job.cell()
          .workload()
          .match(
              pass -> reply.with(Metric.BRIDGE, cost.ofPass(configured.batchSize())),
              traffic -> reply.with(Metric.BRIDGE, cost.of(traffic, deletesRanges)),
              replay -> reply.with(Metric.BRIDGE, cost.of(replay.traffic(), deletesRanges)),
              recovery -> reply);
    }
  }

  /** A smoketest has no warm-up, so this makes about as many calls as the cell did. */
  private static int repeatsFor(Job job) {
    return job.iterations().singleShot()
        ? (int) Longs.constrainToRange(job.cell().footprint().operations() / CALLS, 1, REPEATS)
        : REPEATS;
  }

  private double ofPass(long batchSize) {
    return cell.operation() == Operation.WRITE
        ? write(batchSize)
        : cell.operation().scans() ? step(CALLS) : lookup();
  }

  private double of(Traffic traffic, boolean deletesRanges) {
    BridgeCalls calls = BridgeCalls.of(traffic, cell.data(), deletesRanges);
    if (cell.operation().scans()) {
      // Its figures are for each entry that was scanned.
      return step(calls.walks().keySet().stream().findFirst().orElse(1L));
    }
    double nanos = calls.lookups() * lookup() + calls.writes() * write(calls.writesPerCommit());
    for (Map.Entry<Long, Double> walk : calls.walks().entrySet()) {
      nanos += walk.getValue() * walk.getKey() * step(walk.getKey());
    }
    return nanos;
  }

  private double lookup() {
    try (Reader reader = idle.reader()) {
      return time(
          () -> {
            for (int call = 0; call < CALLS; call++) {
              reader.key(cell.data().keys().size());
              requireNonNull(reader.get());
            }
          });
    }
  }

  private double step(long entries) {
    int length = Ints.saturatedCast(entries);
    try (Cursor cursor = idle.cursor()) {
      return time(
          () -> {
            for (int call = 0, left = 0; call < CALLS; call++, left--) {
              if (left == 0) {
                cursor.first();
                left = length;
              } else {
                cursor.next();
              }
              cursor.value();
            }
          });
    }
  }

  private double write(long batchSize) {
    try (Writer writer = idle.writer()) {
      return time(
          () -> {
            for (long call = 1, left = batchSize; call <= CALLS; call++) {
              writer.key(cell.data().keys().size());
              writer.value(cell.data().valueSize());
              writer.put();
              if (--left == 0) {
                writer.commit();
                left = batchSize;
              }
            }
          });
    }
  }

  private double time(Runnable calls) {
    double[] nanos = new double[repeats];
    for (int repeat = 0; repeat < repeats; repeat++) {
      long start = System.nanoTime();
      calls.run();
      nanos[repeat] = (double) (System.nanoTime() - start) / CALLS;
    }
    return Quantiles.median().compute(Arrays.copyOfRange(nanos, repeats / 2, repeats));
  }
}
