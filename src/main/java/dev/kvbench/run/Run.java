package dev.kvbench.run;

import com.google.common.base.Stopwatch;
import com.google.common.util.concurrent.Uninterruptibles;
import dev.kvbench.model.Budget;
import dev.kvbench.model.Cell;
import dev.kvbench.model.Counts;
import dev.kvbench.model.Outcome;
import dev.kvbench.model.Reply;
import dev.kvbench.probe.RunScratch;
import dev.kvbench.probe.Scratch;
import dev.kvbench.result.CellResult;
import dev.kvbench.result.ResultsFile;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import org.jspecify.annotations.Nullable;

/** Takes the turns that are left. A cell that fails costs only itself and what depends on it. */
final class Run {
  /**
   * What it does beside its plan.
   *
   * @param clock the budget that may change its rounds as it goes; null if they are settled
   */
  record Extras(boolean profile, @Nullable Budget clock) {}

  /** A machine that stalls in every attempt must not keep a run from ending. */
  private static final int MAX_REPEATS = 3;

  private final Plan plan;
  private final Ledger ledger;
  private final Path folder;
  private final RunScratch scratch;
  private final Jobs jobs;
  private final CountDownLatch turnsEnded = new CountDownLatch(1);
  private final Extras extras;
  private boolean unsaved;
  private int repeats;

  Run(Plan plan, Ledger ledger, Path folder, RunScratch scratch, Jobs jobs, Extras extras) {
    this.extras = extras;
    this.plan = plan;
    this.ledger = ledger;
    this.folder = folder;
    this.scratch = scratch;
    this.jobs = jobs;
  }

  void execute() throws IOException, InterruptedException {
    try (jobs) {
      scratch.beforeRemovalAtExit(this::stop);
      save();
      if (ledger.lacksFloor() && !ledger.turnsLeft().isEmpty()) {
        ledger.setFloor(jobs.floor(plan.supported().get(0), scratch.path()));
      }
      takeTurns();
      if (extras.profile()) {
        new ProfileRound(ledger, jobs, folder, scratch.path()).execute(this::save);
      }
    } catch (IOException | UncheckedIOException e) {
      // A folder that vanishes between two checks first shows as a missing file.
      mustHaveItsFolders();
      throw e;
    } finally {
      turnsEnded.countDown();
    }
  }

  private void takeTurns() throws IOException, InterruptedException {
    Deque<Plan.Turn> left = new ArrayDeque<>(ledger.turnsLeft());
    Stopwatch clock = Stopwatch.createStarted();
    try (Progress progress = Progress.of(Plan.Turn.samplesIn(left))) {
      while (!left.isEmpty()) {
        Plan.Turn turn = left.remove();
        take(turn, progress);
        boolean roundEnded = left.isEmpty() || left.element().round() != turn.round();
        if (roundEnded && refit(turn.round(), clock.elapsed(), progress)) {
          left = new ArrayDeque<>(ledger.turnsLeft());
        }
      }
    }
  }

  private void take(Plan.Turn turn, Progress progress) throws IOException, InterruptedException {
    while (!ledger.due(turn).isEmpty()) {
      mustHaveItsFolders();
      try (Scratch data = Scratch.in(scratch.path(), "data")) {
        serve(turn, data.path(), progress);
      }
      if (unsaved) {
        save();
      }
    }
  }

  /** Says whether the rounds changed. They follow the clock alone, and never the figures. */
  private boolean refit(int done, Duration taken, Progress progress) throws IOException {
    Budget budget = extras.clock();
    if (budget == null || ledger.results().cells().stream().noneMatch(CellResult::ok)) {
      return false;
    }
    int rounds =
        Budgeting.roundsByClock(
            done,
            taken.toMillis() / 1e3 / done,
            Budgeting.secondsLeftOf(budget),
            extras.profile() ? 1 : 0);
    if (rounds == ledger.rounds()) {
      return false;
    }
    long before = Plan.Turn.samplesIn(ledger.turnsLeft());
    ledger.setRounds(rounds);
    save();
    progress.skipped(before - Plan.Turn.samplesIn(ledger.turnsLeft()));
    progress.say(
        "By the clock, --budget %s now comes to %s.".formatted(budget, Counts.of(rounds, "round")));
    return true;
  }

  /** Loads a data set and measures on it, until a cell fails: that may have damaged the files. */
  private void serve(Plan.Turn turn, Path data, Progress progress)
      throws IOException, InterruptedException {
    Cell load = turn.load();
    boolean scored = load.traffic() == null && ledger.due(turn).contains(load);
    progress.starting(load);
    long pauses = jobs.paused();
    Reply loaded = scored ? jobs.measure(load, turn.round(), data) : jobs.prepare(load, data);
    mustHaveItsFolders();
    if (scored && !record(load, turn.round(), loaded, jobs.paused() > pauses, progress)) {
      return;
    }
    for (Cell cell : ledger.due(turn)) {
      if (loaded.outcome() instanceof Outcome.Unmeasured problem) {
        Reply without =
            problem.fault()
                ? Reply.failed("its data could not be loaded: " + problem.cause())
                : loaded;
        record(cell, turn.round(), without, false, progress);
        continue;
      }
      progress.starting(cell);
      pauses = jobs.paused();
      Reply reply = jobs.measure(cell, turn.round(), data);
      mustHaveItsFolders();
      if (!record(cell, turn.round(), reply, jobs.paused() > pauses, progress)
          || reply.outcome() instanceof Outcome.Unmeasured) {
        return;
      }
    }
  }

  /** Says whether it was kept. A round with a pause in it has that in its times, and stays due. */
  private boolean record(Cell cell, int round, Reply reply, boolean paused, Progress progress) {
    if (paused && repeats++ < MAX_REPEATS) {
      progress.say(
          "The run was paused, so round %s of %s is measured again.".formatted(round, cell));
      return false;
    }
    repeats = 0;
    if (paused) {
      ledger.warn(
          List.of(
              "The machine stalled for seconds in every attempt at round %s of %s."
                  .formatted(round, cell)));
    }
    ledger.add(cell, round, reply);
    try {
      save();
    } catch (IOException perhapsFullOfOurData) {
      // It is tried again once the data set is gone.
      unsaved = true;
    }
    if (reply.outcome() instanceof Outcome.Unmeasured) {
      progress.skipped(ledger.rounds() - round);
    }
    progress.finished(round, cell, reply.outcome());
    return true;
  }

  /** Ends the run if something has removed a folder of its own. No store is to blame for that. */
  private void mustHaveItsFolders() throws IOException {
    if (!Files.isDirectory(folder.resolve(RunFolder.LOGS))) {
      Files.createDirectories(folder.resolve(RunFolder.LOGS));
      save();
      throw new IOException(
          "its output folder " + folder + " was removed, and has been made again without its logs");
    }
    if (!scratch.isIntact()) {
      throw new IOException(
          "its scratch folder "
              + scratch.path()
              + " was removed or emptied, as a cleaner of temporary files may do");
    }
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
