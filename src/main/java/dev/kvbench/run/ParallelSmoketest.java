package dev.kvbench.run;

import dev.kvbench.plan.Experiment;
import dev.kvbench.plan.FixedRounds;
import dev.kvbench.plan.RunState;
import dev.kvbench.plan.Step;
import dev.kvbench.run.estimate.MachineLimits;
import dev.kvbench.stats.Groups;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Collections;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.Function;

/** Runs the stores of a smoketest on several cores at once. Its times are not ranked anyway. */
final class ParallelSmoketest {
  /** The optimising compiler would take the other cores, for code that runs only once. */
  private static final List<String> JVM_FLAGS = List.of("-XX:TieredStopAtLevel=1");

  /** With small data and a large disk, no store can take the room that another needs. */
  private static final long MOST_DATA_BYTES = 32 << 20;

  private static final long LEAST_BYTES_PER_CORE = 1 << 30;

  private final RunState state;
  private final MachineLimits limits;
  private final Queue<List<Step>> stores;

  ParallelSmoketest(RunState state, MachineLimits limits) {
    this.state = state;
    this.limits = limits;
    this.stores =
        new ConcurrentLinkedQueue<>(Groups.of(state.stepsLeft(), step -> step.load().store()));
  }

  /** Traffic is left out, because its rates and limits on latency need a free core. */
  boolean applies() {
    Experiment experiment = state.experiment();
    return experiment.sharesWorkers()
        && threads() > 1
        && Math.min(limits.disk(), limits.memory()) >= threads() * LEAST_BYTES_PER_CORE
        && experiment.supported().stream()
            .allMatch(
                cell ->
                    cell.workload()
                            .match(
                                pass -> true, traffic -> false, replay -> false, recovery -> false)
                        && cell.data().flatBytes() <= MOST_DATA_BYTES
                        && experiment.capOf(cell) == 0);
  }

  /** Each thread gets a scheduler for a sampler of its own, and takes one store after another. */
  void run(Sampler sampler, Function<Sampler, Scheduler> schedulers) throws InterruptedException {
    Parallel.map(
        Collections.nCopies(threads(), sampler),
        threads(),
        shared -> {
          try (Sampler own = shared.fork(JVM_FLAGS)) {
            Scheduler scheduler = schedulers.apply(own);
            for (List<Step> steps = stores.poll(); steps != null; steps = stores.poll()) {
              scheduler.run(new FixedRounds(state, steps));
            }
            return scheduler;
          } catch (IOException e) {
            throw new UncheckedIOException(e);
          } finally {
            // After a failure, the other threads end with the store that they have.
            stores.clear();
          }
        });
  }

  private int threads() {
    return Math.min(limits.cores(), stores.size());
  }
}
