package dev.kvbench.accuracy;

import dev.kvbench.jmh.ForkFlags;
import dev.kvbench.probe.Machine;
import dev.kvbench.protocol.Job;
import dev.kvbench.result.Outcome;
import dev.kvbench.run.process.JvmStarter;
import dev.kvbench.run.process.MemoryCaps;
import dev.kvbench.run.process.WorkerHandle;
import dev.kvbench.run.process.WorkerPool;
import dev.kvbench.run.process.WorkerProgram;
import dev.kvbench.run.process.WorkerSpec;
import dev.kvbench.spec.Allocator;
import dev.kvbench.spec.Cell;
import dev.kvbench.spec.Metric;
import dev.kvbench.spec.Mode;
import dev.kvbench.spec.Turn;
import dev.kvbench.store.Providers;
import dev.kvbench.worker.WorkerMain;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;

/** Real workers, for checks that give out the turns themselves. Each store has one data set. */
final class Workers implements AutoCloseable {
  private final WorkerPool pool;
  private final Path folder;
  private final int round;

  Workers(Path folder, int round) throws IOException {
    this.folder = folder;
    this.round = round;
    WorkerProgram program =
        new WorkerProgram(WorkerMain.class.getName(), ForkFlags.HARNESS, ForkFlags.compilerHints());
    this.pool =
        new WorkerPool(
            new JvmStarter(
                program,
                MemoryCaps.of(List.of(), false, null),
                Machine.describe(folder),
                folder,
                folder));
  }

  /**
   * The nanoseconds for each entry or call of the last of these turns. It leaves the worker parked.
   */
  static double timeOf(WorkerHandle worker, Turn... turns) throws Exception {
    double last = 0;
    for (Turn turn : turns) {
      last = ((Outcome.Measured) worker.takeTurn(turn).outcome()).figure(Metric.TIME).orElseThrow();
    }
    worker.park();
    return last;
  }

  void load(Cell cell) throws Exception {
    WorkerHandle loader = open(cell);
    loader.load();
    end(loader);
  }

  /** A worker that is warmed up and parked. */
  WorkerHandle start(Cell cell) throws Exception {
    WorkerHandle worker = open(cell);
    worker.warmUp();
    worker.park();
    return worker;
  }

  void end(WorkerHandle worker) throws InterruptedException {
    pool.release(worker, false);
  }

  @Override
  public void close() {
    pool.close();
  }

  private WorkerHandle open(Cell cell) throws Exception {
    String store = cell.store();
    WorkerHandle worker =
        pool.acquire(
            new WorkerSpec(
                store,
                Providers.find(store).facts().jvmFlags(),
                List.of(),
                List.of(),
                List.of(),
                0,
                false,
                Allocator.INHERITED,
                false));
    worker.open(
        new Job(
            cell,
            false,
            1,
            round,
            Mode.BENCHMARK.iterations(),
            folder.resolve(store).toString(),
            0,
            "",
            false,
            ""),
        Duration.ofHours(1));
    return worker;
  }
}
