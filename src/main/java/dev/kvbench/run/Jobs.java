package dev.kvbench.run;

import dev.kvbench.model.Cell;
import dev.kvbench.model.Iterations;
import dev.kvbench.model.Job;
import dev.kvbench.model.Metric;
import dev.kvbench.model.Outcome;
import dev.kvbench.model.Reply;
import dev.kvbench.probe.CpuTime;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Gets one sample of a cell out of the workers, whatever becomes of them. */
final class Jobs implements AutoCloseable {
  /**
   * Ctrl-C reaches the worker too. Waiting this long keeps that from being saved as its failure.
   */
  private static final long SIGNAL_GRACE_MILLIS = 1_000;

  private final Plan plan;
  private final Workers workers;
  private final Timing timing;
  private final @Nullable Duration timeout;
  private volatile boolean closed;

  Jobs(Plan plan, Workers workers, @Nullable Duration timeout) {
    this.plan = plan;
    this.workers = workers;
    this.timing = new Timing(plan);
    this.timeout = timeout;
  }

  /** Makes the data set for a turn whose load is not itself measured. */
  Reply prepare(Cell cell, Path data) throws InterruptedException {
    return run(cell, Job.Step.PREPARE, data, null);
  }

  Reply measure(Cell cell, int round, Path data) throws InterruptedException {
    if (cell.recovers()) {
      Reply writer = run(cell, Job.Step.WRITE_UNTIL_KILLED, data, timing.momentOfKill(cell, round));
      if (writer.outcome() instanceof Outcome.Unmeasured) {
        return writer.rewording(cause -> "before the kill: " + cause);
      }
      return run(cell, Job.Step.MEASURE, data, null).rewording(cause -> "after the kill: " + cause);
    }
    // A smoketest's cells are shorter than a clock tick.
    Optional<CpuTime> before = plan.sharesWorkers() ? Optional.empty() : CpuTime.now();
    Reply reply = run(cell, Job.Step.MEASURE, data, null);
    Optional<Double> stolen =
        before.flatMap(start -> CpuTime.now().flatMap(end -> end.since(start).stolenShare()));
    return stolen.isPresent() && reply.outcome() instanceof Outcome.Measured measured
        ? new Reply(measured.with(Metric.STEAL, stolen.get()), reply.conditions())
        : reply;
  }

  /** May be called from another thread, to stop the run. */
  @Override
  public void close() {
    closed = true;
    workers.close();
  }

  private Reply run(Cell cell, Job.Step step, Path data, @Nullable Duration killAfter)
      throws InterruptedException {
    Iterations iterations =
        step == Job.Step.MEASURE ? plan.iterationsOf(cell) : Iterations.SINGLE_PASS;
    Job job =
        new Job(
            plan.resolved(cell),
            step,
            plan.request().seed(),
            iterations,
            data.toString(),
            plan.capOf(cell));
    Reply reply =
        workers.run(cell, job, timeout == null ? timing.timeout(job) : timeout, killAfter);
    if (reply.outcome() instanceof Outcome.Unmeasured problem && problem.fault()) {
      Thread.sleep(SIGNAL_GRACE_MILLIS);
    }
    if (closed) {
      throw new InterruptedException("the run was stopped");
    }
    return reply;
  }
}
