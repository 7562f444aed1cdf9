package dev.kvbench.run;

import dev.kvbench.model.Cell;
import dev.kvbench.model.Floor;
import dev.kvbench.model.Iterations;
import dev.kvbench.model.Job;
import dev.kvbench.model.Metric;
import dev.kvbench.model.Mode;
import dev.kvbench.model.Operation;
import dev.kvbench.model.Outcome;
import dev.kvbench.model.Reply;
import dev.kvbench.probe.CpuTime;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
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
    return run(cell, job(cell, Job.Step.PREPARE, Iterations.SINGLE_PASS, data, ""), null);
  }

  /** The harness's own cost, in the JVM that this cell would get. It leaves out what fails. */
  List<Floor> floor(Cell like, Path data) throws InterruptedException {
    List<Floor> floor = new ArrayList<>();
    for (Operation operation : Floor.OPERATIONS) {
      Cell cell = Cell.bulk(like.study(), like.store(), operation, Floor.DATA, Map.of());
      Job job = job(cell, Job.Step.FLOOR, Mode.BENCHMARK.iterations(), data, "");
      if (run(like, job, null).outcome() instanceof Outcome.Measured idle) {
        idle.figure(Metric.ALLOCATED)
            .ifPresent(
                bytes ->
                    floor.add(new Floor(operation, idle.figure(Metric.TIME).orElseThrow(), bytes)));
      }
    }
    return floor;
  }

  /** A bulk pass with other iterations than its plan's. */
  Reply measure(Cell cell, Iterations iterations, Path data) throws InterruptedException {
    return run(cell, job(cell, Job.Step.MEASURE, iterations, data, ""), null);
  }

  Reply profile(Cell cell, Path data, Path graph) throws InterruptedException {
    return attempt(cell, 1, data, graph.toString());
  }

  Reply measure(Cell cell, int round, Path data) throws InterruptedException {
    if (cell.recovers()) {
      return attempt(cell, round, data, "");
    }
    // A smoketest's cells are shorter than a clock tick.
    Optional<CpuTime> before = plan.sharesWorkers() ? Optional.empty() : CpuTime.now();
    Reply reply = attempt(cell, round, data, "");
    Optional<Double> stolen =
        before.flatMap(start -> CpuTime.now().flatMap(end -> end.since(start).stolenShare()));
    return stolen.isPresent() && reply.outcome() instanceof Outcome.Measured measured
        ? new Reply(measured.with(Metric.STEAL, stolen.get()), reply.conditions())
        : reply;
  }

  /** How many jobs so far had a pause of the run in them. */
  long paused() {
    return workers.pausedJobs();
  }

  /** May be called from another thread, to stop the run. */
  @Override
  public void close() {
    closed = true;
    workers.close();
  }

  private Reply attempt(Cell cell, int round, Path data, String profile)
      throws InterruptedException {
    Job job = job(cell, Job.Step.MEASURE, plan.iterationsOf(cell), data, profile);
    if (!cell.recovers()) {
      return run(cell, job, null);
    }
    Reply writer =
        run(
            cell,
            job(cell, Job.Step.WRITE_UNTIL_KILLED, Iterations.SINGLE_PASS, data, ""),
            timing.momentOfKill(cell, round));
    if (writer.outcome() instanceof Outcome.Unmeasured) {
      return writer.rewording(cause -> "before the kill: " + cause);
    }
    Reply reopened = run(cell, job, null).rewording(cause -> "after the kill: " + cause);
    // What survives depends on the settings that it was written with.
    return new Reply(reopened.outcome(), writer.conditions());
  }

  private Job job(Cell cell, Job.Step step, Iterations iterations, Path data, String profile) {
    return new Job(
        plan.resolved(cell),
        step,
        plan.request().seed(),
        iterations,
        data.toString(),
        plan.capOf(cell),
        profile);
  }

  private Reply run(Cell cell, Job job, @Nullable Duration killAfter) throws InterruptedException {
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
