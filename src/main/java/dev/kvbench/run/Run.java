package dev.kvbench.run;

import com.google.common.util.concurrent.Uninterruptibles;
import dev.kvbench.model.Cell;
import dev.kvbench.model.DataShape;
import dev.kvbench.model.Environment;
import dev.kvbench.model.Iterations;
import dev.kvbench.model.Job;
import dev.kvbench.model.Outcome;
import dev.kvbench.model.Reply;
import dev.kvbench.model.Traffic;
import dev.kvbench.probe.Machine;
import dev.kvbench.probe.Scratch;
import dev.kvbench.result.JmhJson;
import dev.kvbench.result.Results;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CountDownLatch;

/** Carries out a plan, turn by turn. A cell that fails costs only itself and what depends on it. */
public final class Run {
  /**
   * Ctrl-C reaches the worker too. Waiting this long keeps that from being saved as its failure.
   */
  private static final long SIGNAL_GRACE_MILLIS = 200;

  private final Plan plan;
  private final Caps caps;
  private final Scratch scratch;
  private final RunFolder folder;
  private final Ledger ledger;
  private final Workers workers;
  private final CountDownLatch turnsEnded = new CountDownLatch(1);
  private volatile boolean stopped;

  public Run(
      Plan plan,
      WorkerProgram program,
      Caps caps,
      Scratch scratch,
      RunFolder folder,
      List<String> warnings)
      throws IOException {
    Environment environment = Machine.describe(scratch.path());
    this.plan = plan;
    this.caps = caps;
    this.scratch = scratch;
    this.folder = folder;
    this.ledger = new Ledger(plan, environment, warnings, folder);
    this.workers = new Workers(program, plan, caps, environment, scratch.path(), folder.logs());
  }

  /** Measures everything, and writes {@code results.json} and {@code jmh.json}. */
  public Results execute() throws IOException, InterruptedException {
    scratch.beforeRemovalAtExit(this::stop);
    try (workers;
        Progress progress = Progress.of((long) plan.supported().size() * plan.request().rounds())) {
      ledger.save();
      for (Plan.Turn turn : plan.turns()) {
        take(turn, progress);
        ledger.save();
      }
    } finally {
      turnsEnded.countDown();
    }
    Results results = ledger.results();
    JmhJson.write(results, folder.path());
    return results;
  }

  private void take(Plan.Turn turn, Progress progress) throws IOException, InterruptedException {
    // A cell that has failed has no figures, whatever its later rounds would show.
    List<Cell> cells = turn.cells().stream().filter(cell -> !ledger.hasProblem(cell)).toList();
    progress.skipped(turn.cells().size() - cells.size());
    if (cells.isEmpty()) {
      return;
    }
    try (Scratch data = Scratch.in(scratch.path(), "data")) {
      progress.starting(turn.load());
      boolean prepare = turn.load().traffic() != null;
      boolean scored = !prepare && cells.contains(turn.load());
      Reply load =
          measure(
              turn.load(),
              prepare,
              scored ? plan.iterationsOf(turn.load()) : Iterations.SINGLE_PASS,
              data);
      for (Cell cell : cells) {
        progress.starting(cell);
        Reply reply;
        if (scored && cell.equals(turn.load())) {
          reply = load;
        } else if (load.outcome() instanceof Outcome.Unmeasured problem) {
          reply = Reply.failed("its data could not be loaded: " + problem.cause());
        } else {
          reply = measure(cell, false, plan.iterationsOf(cell), data);
        }
        ledger.add(cell, turn.round(), reply);
        progress.finished(turn.round(), cell, reply.outcome());
      }
    }
  }

  private Reply measure(Cell cell, boolean prepare, Iterations iterations, Scratch data)
      throws IOException, InterruptedException {
    Job job =
        new Job(
            cell,
            prepare,
            plan.request().seed(),
            iterations,
            data.path().toString(),
            plan.capOf(cell));
    Reply reply = workers.measure(job, timeout(job));
    if (reply.outcome() instanceof Outcome.Unmeasured) {
      Thread.sleep(SIGNAL_GRACE_MILLIS);
    }
    if (stopped) {
      throw new InterruptedException("the run was stopped");
    }
    return reply;
  }

  /**
   * Only there to end a hang: five minutes, twice the time asked for, a tenth of a millisecond for
   * each entry that traffic may add, and for each pass 1 ms an entry and 1 s per 10 MB.
   */
  private Duration timeout(Job job) {
    DataShape data = job.cell().data();
    Traffic traffic = job.cell().traffic();
    // Traffic that ends with its work takes as long as its rate makes it.
    Duration paced =
        Duration.ofSeconds(
            traffic == null || traffic.rate() == 0
                ? 0
                : 3 * (data.entries() + traffic.batchSize()) / traffic.rate());
    Duration pass = Duration.ofMillis(data.entries()).plusSeconds(data.flatBytes() / 10_000_000);
    return Duration.ofMinutes(5)
        .plus(paced)
        .plusMillis((job.cell().capacity() - data.entries()) / 10)
        .plus(plan.leastTimeOf(job.cell()).multipliedBy(2))
        .plus(pass.multipliedBy(job.iterations().warmup() + job.iterations().measured() + 1L));
  }

  private void stop() {
    stopped = true;
    workers.close();
    // The turn in flight deletes its own data set, and two deletions would trip each other.
    Uninterruptibles.awaitUninterruptibly(turnsEnded);
    caps.close();
  }
}
