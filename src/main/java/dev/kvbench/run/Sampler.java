package dev.kvbench.run;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.Iterables;
import dev.kvbench.plan.Experiment;
import dev.kvbench.plan.TimeEstimates;
import dev.kvbench.probe.CpuTime;
import dev.kvbench.protocol.Job;
import dev.kvbench.protocol.Reply;
import dev.kvbench.question.level.RateSearch;
import dev.kvbench.result.Floor;
import dev.kvbench.result.Outcome;
import dev.kvbench.run.process.FailureCause;
import dev.kvbench.run.process.WorkerHandle;
import dev.kvbench.run.process.WorkerPool;
import dev.kvbench.run.process.WorkerSpec;
import dev.kvbench.spec.Cell;
import dev.kvbench.spec.CrashRecovery;
import dev.kvbench.spec.Iterations;
import dev.kvbench.spec.Metric;
import dev.kvbench.spec.Mode;
import dev.kvbench.spec.Operation;
import dev.kvbench.spec.ProbeTarget;
import dev.kvbench.spec.StoreSpec;
import dev.kvbench.text.Counts;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Gets one sample of a cell from a worker. Whatever happens to the worker, there is a reply. */
public final class Sampler implements AutoCloseable {
  /** A reply, and whether the run was paused while it waited for that. */
  record Attempt(Reply reply, boolean paused) {}

  private interface Commands {
    Reply sendTo(WorkerHandle worker) throws WorkerHandle.Failure, InterruptedException;
  }

  /** Commands that give no figures. */
  interface Work {
    void doWith(WorkerHandle worker) throws WorkerHandle.Failure, InterruptedException;
  }

  private static final Commands MEASURE =
      worker -> {
        worker.warmUp();
        Reply reply = worker.measure();
        worker.closeJob();
        return reply;
      };

  private final Experiment experiment;
  private final WorkerPool pool;
  private final @Nullable Duration timeout;
  private final boolean keepsData;
  private final List<String> jvmFlags;

  /** Without a {@code timeout}, each job gets one by its size. */
  public Sampler(
      Experiment experiment, WorkerPool pool, @Nullable Duration timeout, boolean keepsData) {
    this(experiment, pool, timeout, keepsData, List.of());
  }

  private Sampler(
      Experiment experiment,
      WorkerPool pool,
      @Nullable Duration timeout,
      boolean keepsData,
      List<String> jvmFlags) {
    this.jvmFlags = jvmFlags;
    this.keepsData = keepsData;
    this.experiment = experiment;
    this.pool = pool;
    this.timeout = timeout;
  }

  /** A sampler for another thread, whose workers also get these flags. It closes with this one. */
  Sampler fork(List<String> flags) throws InterruptedException {
    return new Sampler(experiment, pool.fork(), timeout, keepsData, flags);
  }

  /** Makes the data set of a step whose load is not measured. */
  public Reply load(Cell cell, int round, Path data) throws InterruptedException {
    return run(cell, untimedJob(cell, round, data), closing(WorkerHandle::load)).reply();
  }

  /** Compares every byte of the data set that {@link #load} made. */
  Reply verify(Cell cell, Path data) throws InterruptedException {
    return run(cell, untimedJob(cell, 1, data), closing(WorkerHandle::verify)).reply();
  }

  /** Does work on a data set. Its worker stays for more of the same, until {@link #endIdle}. */
  Reply untimed(Cell cell, Path data, Work work) throws InterruptedException {
    return run(cell, untimedJob(cell, 1, data), closing(work), true).reply();
  }

  void endIdle() {
    pool.endIdle();
  }

  /** The harness's own cost, in the JVM that this cell would get. It leaves out what fails. */
  List<Floor> floor(Cell like, Path data) throws InterruptedException {
    List<Floor> floor = new ArrayList<>();
    for (Operation operation : Floor.OPERATIONS) {
      Cell cell = Cell.bulk(like.study(), like.store(), operation, Floor.DATA, Map.of());
      Job job = job(cell, 1, true, Mode.BENCHMARK.iterations(), data, "");
      if (run(like, job, MEASURE).reply().outcome() instanceof Outcome.Measured idle) {
        idle.figure(Metric.ALLOCATED)
            .ifPresent(
                bytes ->
                    floor.add(new Floor(operation, idle.figure(Metric.TIME).orElseThrow(), bytes)));
      }
    }
    return floor;
  }

  /** A bulk pass with other iterations than its experiment's. */
  Reply measure(Cell cell, Iterations iterations, Path data) throws InterruptedException {
    return run(cell, job(cell, 1, false, iterations, data, ""), MEASURE).reply();
  }

  /**
   * {@code profile} is the file for a flame graph; empty for none. {@code onProbe} is told of each
   * probe of a search.
   */
  Attempt measure(Cell cell, int round, Path data, String profile, Consumer<String> onProbe)
      throws InterruptedException {
    Job job = job(cell, round, false, experiment.iterationsOf(cell), data, profile);
    Optional<CrashRecovery> crash = cell.crash();
    if (crash.isPresent()) {
      return killAndReopen(cell, job, crash.get().killDelay(job.runSeed(), round));
    }
    // A smoketest's cells are shorter than a clock tick.
    Optional<CpuTime> before = experiment.sharesWorkers() ? Optional.empty() : CpuTime.now();
    Attempt attempt =
        run(
            cell,
            job,
            cell.workload().procedure().searches()
                ? worker -> search(worker, cell, onProbe)
                : MEASURE);
    return withSteal(attempt, before);
  }

  static Attempt withSteal(Attempt attempt, Optional<CpuTime> before) {
    return before
        .flatMap(start -> CpuTime.now().flatMap(end -> end.since(start).stolenShare()))
        .map(stolen -> new Attempt(attempt.reply().with(Metric.STEAL, stolen), attempt.paused()))
        .orElse(attempt);
  }

  /** Starts a worker with the cell's job open. The caller must {@link #end} it. */
  WorkerHandle start(Cell cell, int round, Path data)
      throws WorkerHandle.Failure, InterruptedException {
    return open(cell, job(cell, round, false, experiment.iterationsOf(cell), data, ""));
  }

  void end(WorkerHandle worker) throws InterruptedException {
    pool.release(worker, false);
  }

  /** May be called from another thread, to stop the run. */
  @Override
  public void close() {
    pool.close();
  }

  private static Commands closing(Work work) {
    return worker -> {
      work.doWith(worker);
      worker.closeJob();
      return Reply.DONE;
    };
  }

  private static Reply search(WorkerHandle worker, Cell cell, Consumer<String> onProbe)
      throws WorkerHandle.Failure, InterruptedException {
    RateSearch search = new RateSearch(cell.workload());
    Reply last = Reply.DONE;
    worker.warmUp();
    int count = 0;
    for (Optional<ProbeTarget> target = search.next(); target.isPresent(); target = search.next()) {
      long rate = target.get().rate();
      onProbe.accept(
          "probe " + ++count + (rate == 0 ? ", no limit" : " at " + Counts.format(rate) + "/s"));
      last = worker.probe(target.get());
      search.add(target.get(), (Outcome.Measured) last.outcome());
    }
    Outcome.Measured audited = (Outcome.Measured) worker.measure().outcome();
    worker.closeJob();
    Outcome outcome = search.outcome();
    if (outcome instanceof Outcome.Measured measured) {
      outcome =
          measured.with(measured.breakdown().withTimes(List.of(), audited.breakdown().phases()));
    }
    Reply found = new Reply(outcome, last.conditions());
    return audited
        .figure(Metric.BRIDGE)
        .map(nanos -> found.with(Metric.BRIDGE, nanos))
        .orElse(found);
  }

  private Attempt killAndReopen(Cell cell, Job job, Duration delay) throws InterruptedException {
    Attempt writer = run(cell, job, worker -> worker.writeAndKill(delay), false);
    if (writer.reply().outcome() instanceof Outcome.Unmeasured) {
      return new Attempt(
          writer.reply().rewording(cause -> "before the kill: " + cause), writer.paused());
    }
    Attempt reader = run(cell, job, MEASURE);
    // What survives depends on the settings that it was written with.
    return new Attempt(
        new Reply(
            reader.reply().rewording(cause -> "after the kill: " + cause).outcome(),
            writer.reply().conditions()),
        writer.paused() || reader.paused());
  }

  private Job untimedJob(Cell cell, int round, Path data) {
    return job(cell, round, false, Iterations.SINGLE_PASS, data, "");
  }

  private Job job(
      Cell cell, int round, boolean floor, Iterations iterations, Path data, String profile) {
    return new Job(
        experiment.resolved(cell),
        floor,
        experiment.request().seed(),
        round,
        iterations,
        data.toString(),
        experiment.capOf(cell),
        profile,
        keepsData,
        experiment.storeSpecOf(cell).library().shipped() ? "" : experiment.storeOf(cell).label());
  }

  private Attempt run(Cell cell, Job job, Commands commands) throws InterruptedException {
    return run(cell, job, commands, experiment.sharesWorkers());
  }

  private Attempt run(Cell cell, Job job, Commands commands, boolean keepWorker)
      throws InterruptedException {
    WorkerHandle worker;
    try {
      worker = open(cell, job);
    } catch (WorkerHandle.Failure failure) {
      return new Attempt(failure.reply(), false);
    }
    Reply reply;
    try {
      reply = commands.sendTo(worker);
    } catch (WorkerHandle.Failure failure) {
      reply = failure.reply();
    }
    pool.release(worker, keepWorker && reply.succeeded());
    return new Attempt(reply, worker.sawPause());
  }

  private WorkerHandle open(Cell cell, Job job) throws WorkerHandle.Failure, InterruptedException {
    StoreSpec store = experiment.storeSpecOf(cell);
    String log =
        job.floor()
            ? "floor"
            : experiment.sharesWorkers() ? FileNames.of(cell.store()) : FileNames.of(cell);
    WorkerHandle worker;
    try {
      worker =
          pool.acquire(
              new WorkerSpec(
                  log,
                  ImmutableList.copyOf(
                      Iterables.concat(experiment.storeOf(cell).jvmFlags(), jvmFlags)),
                  store.jvmFlags(),
                  store.classPath(),
                  store.library().jars(),
                  job.memoryCap(),
                  !job.profile().isEmpty(),
                  store.allocator(),
                  cell.holdsUsersData()));
    } catch (IOException e) {
      throw new WorkerHandle.Failure(
          new FailureCause(job, "")
              .explain(Reply.failed("its JVM could not be started: " + e.getMessage())));
    }
    try {
      worker.open(
          job,
          timeout == null
              ? new TimeEstimates(experiment).timeout(job.cell(), job.iterations())
              : timeout);
    } catch (WorkerHandle.Failure failure) {
      end(worker);
      throw failure;
    }
    return worker;
  }
}
