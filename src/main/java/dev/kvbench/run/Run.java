package dev.kvbench.run;

import com.google.common.util.concurrent.Uninterruptibles;
import dev.kvbench.model.Cell;
import dev.kvbench.model.Outcome;
import dev.kvbench.model.Reply;
import dev.kvbench.probe.RunScratch;
import dev.kvbench.probe.Scratch;
import dev.kvbench.result.ResultsFile;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CountDownLatch;

/** Takes the turns that are left. A cell that fails costs only itself and what depends on it. */
final class Run {
  private final Plan plan;
  private final Ledger ledger;
  private final Path folder;
  private final RunScratch scratch;
  private final Jobs jobs;
  private final CountDownLatch turnsEnded = new CountDownLatch(1);
  private boolean unsaved;

  Run(Plan plan, Ledger ledger, Path folder, RunScratch scratch, Jobs jobs) {
    this.plan = plan;
    this.ledger = ledger;
    this.folder = folder;
    this.scratch = scratch;
    this.jobs = jobs;
  }

  void execute() throws IOException, InterruptedException {
    List<Plan.Turn> turns = ledger.turnsLeft();
    try (jobs;
        Progress progress = Progress.of(Plan.Turn.samplesIn(turns))) {
      scratch.beforeRemovalAtExit(this::stop);
      save();
      for (Plan.Turn turn : turns) {
        while (!ledger.due(turn).isEmpty()) {
          try (Scratch data = Scratch.in(scratch.path(), "data")) {
            serve(turn, data.path(), progress);
          }
          if (unsaved) {
            save();
          }
        }
      }
    } finally {
      turnsEnded.countDown();
    }
  }

  /** Loads a data set and measures on it, until a cell fails: that may have damaged the files. */
  private void serve(Plan.Turn turn, Path data, Progress progress) throws InterruptedException {
    Cell load = turn.load();
    boolean scored = load.traffic() == null && ledger.due(turn).contains(load);
    progress.starting(load);
    Reply loaded = scored ? jobs.measure(load, turn.round(), data) : jobs.prepare(load, data);
    if (scored) {
      record(load, turn.round(), loaded, progress);
    }
    for (Cell cell : ledger.due(turn)) {
      if (loaded.outcome() instanceof Outcome.Unmeasured problem) {
        Reply without =
            problem.fault()
                ? Reply.failed("its data could not be loaded: " + problem.cause())
                : loaded;
        record(cell, turn.round(), without, progress);
        continue;
      }
      progress.starting(cell);
      Reply reply = jobs.measure(cell, turn.round(), data);
      record(cell, turn.round(), reply, progress);
      if (reply.outcome() instanceof Outcome.Unmeasured) {
        return;
      }
    }
  }

  private void record(Cell cell, int round, Reply reply, Progress progress) {
    ledger.add(cell, round, reply);
    try {
      save();
    } catch (IOException perhapsFullOfOurData) {
      // It is tried again once the data set is gone.
      unsaved = true;
    }
    if (reply.outcome() instanceof Outcome.Unmeasured) {
      progress.skipped(plan.request().rounds() - round);
    }
    progress.finished(round, cell, reply.outcome());
  }

  private void save() throws IOException {
    ResultsFile.write(ledger.results(), folder);
    unsaved = false;
  }

  /** Runs when a signal ends the JVM. */
  private void stop() {
    boolean early = turnsEnded.getCount() > 0;
    jobs.close();
    // A save may be under way.
    Uninterruptibles.awaitUninterruptibly(turnsEnded);
    if (early) {
      System.err.println(
          "kvbench: stopped; what was measured is in "
              + folder
              + ", and the same command with --resume does the rest");
    }
  }
}
