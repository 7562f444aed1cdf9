package dev.kvbench.run.process;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.kvbench.jmh.ForkFlags;
import dev.kvbench.protocol.Job;
import dev.kvbench.result.Outcome;
import dev.kvbench.result.SampleRuns;
import dev.kvbench.spec.Allocator;
import dev.kvbench.spec.Cell;
import dev.kvbench.spec.DataShape;
import dev.kvbench.spec.Iterations;
import dev.kvbench.spec.KeyType;
import dev.kvbench.spec.Metric;
import dev.kvbench.spec.Mode;
import dev.kvbench.spec.Operation;
import dev.kvbench.spec.Order;
import dev.kvbench.spec.Turn;
import dev.kvbench.worker.WorkerMain;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Map;
import java.util.stream.DoubleStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Real workers, of which several are alive. */
class WorkerPoolTest {
  private static final DataShape DATA = new DataShape(5_000, KeyType.INT, 100, Order.RANDOM);
  private static final Iterations BRIEF = new Iterations(1, 1, 20, 100);

  @TempDir Path folder;

  @Test
  void twoWarmWorkersMeasureInTurnAndTheParkedOneUsesNoCpu() throws Exception {
    try (WorkerPool pool = pool()) {
      List<WorkerHandle> workers = List.of(warm(pool, "sqlite"), warm(pool, "mvstore"));

      List<Double> times = new ArrayList<>();
      for (int turn = 0; turn < 6; turn++) {
        ProcessHandle parked = processOf(turn % 2 == 0 ? "mvstore" : "sqlite");
        awaitStopped(parked);
        Duration cpuBefore = parked.info().totalCpuDuration().orElseThrow();

        times.add(
            ((Outcome.Measured) workers.get(turn % 2).takeTurn(new Turn(5, 20)).outcome())
                .figure(Metric.TIME)
                .orElseThrow());
        workers.get(turn % 2).park();

        assertThat(parked.info().totalCpuDuration()).contains(cpuBefore);
      }
      assertThat(times).hasSize(6).doesNotHaveDuplicates().allMatch(time -> time > 0);
      DoubleSummaryStatistics own =
          DoubleStream.of(times.get(0), times.get(2), times.get(4)).summaryStatistics();
      Outcome.Measured together = (Outcome.Measured) workers.get(0).measure().outcome();
      assertThat(together.iterations().get(Metric.TIME).get(0) / DATA.entries())
          .isBetween(own.getMin(), own.getMax());
    }
    assertThat(ProcessHandle.current().children()).isEmpty();
  }

  @Test
  void anIdleWorkerIsReusedOnlyForAnEqualSpec() throws Exception {
    try (WorkerPool pool = pool()) {
      WorkerHandle first = pool.acquire(specOf("mvstore"));
      pool.release(first, true);
      assertThat(pool.acquire(specOf("mvstore"))).isSameAs(first);
      pool.release(first, true);

      assertThat(pool.acquire(specOf("sqlite"))).isNotSameAs(first);
      assertThat(ProcessHandle.current().children()).hasSize(1);
    }
  }

  private WorkerPool pool() throws IOException {
    WorkerProgram program =
        new WorkerProgram(WorkerMain.class.getName(), ForkFlags.HARNESS, ForkFlags.compilerHints());
    return new WorkerPool(
        new JvmStarter(
            program,
            MemoryCaps.of(List.of(), false, null),
            SampleRuns.run(Mode.BENCHMARK, 1).environment(),
            folder,
            folder));
  }

  private WorkerHandle warm(WorkerPool pool, String store) throws Exception {
    WorkerHandle worker = pool.acquire(specOf(store));
    worker.open(
        new Job(
            Cell.bulk("", store, Operation.READ_KEY, DATA, Map.of()),
            false,
            1,
            1,
            BRIEF,
            folder.resolve(store).toString(),
            0,
            "",
            false,
            ""),
        Duration.ofMinutes(5));
    worker.load();
    worker.warmUp();
    worker.park();
    return worker;
  }

  private static WorkerSpec specOf(String store) {
    return new WorkerSpec(
        store,
        List.of(),
        List.of("-Dstore=" + store),
        List.of(),
        List.of(),
        0,
        false,
        Allocator.INHERITED,
        false);
  }

  private static ProcessHandle processOf(String store) {
    return ProcessHandle.current()
        .children()
        .filter(child -> child.info().commandLine().orElse("").contains("-Dstore=" + store))
        .findFirst()
        .orElseThrow();
  }

  /** A signal takes a moment to reach every thread. */
  private static void awaitStopped(ProcessHandle process) throws Exception {
    assumeTrue(Files.exists(Path.of("/proc/self/task")), "needs /proc");
    for (File thread : new File("/proc/" + process.pid() + "/task").listFiles()) {
      for (int wait = 0;
          !Files.readString(thread.toPath().resolve("status")).contains("(stopped)");
          wait++) {
        assertThat(wait).as("a thread of a parked worker is running").isLessThan(1_000);
        Thread.sleep(10);
      }
    }
  }
}
