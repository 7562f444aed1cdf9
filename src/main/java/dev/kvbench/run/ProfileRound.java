package dev.kvbench.run;

import dev.kvbench.model.Cell;
import dev.kvbench.model.Counts;
import dev.kvbench.model.Outcome;
import dev.kvbench.probe.Scratch;
import dev.kvbench.result.Profiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;

/**
 * One more round, under a profiler, which slows what it watches. So none of its figures is kept.
 */
record ProfileRound(Ledger ledger, Jobs jobs, Path folder, Path scratch) {
  /** What is done after each cell. */
  interface Saving {
    void save() throws IOException;
  }

  void execute(Saving saving) throws IOException, InterruptedException {
    List<Plan.Turn> turns = ledger.turnsToProfile();
    if (turns.isEmpty()) {
      return;
    }
    Files.createDirectories(folder.resolve(Profiles.FOLDER));
    System.out.println(
        "Profiling " + Counts.of(Plan.Turn.samplesIn(turns), "cell") + ", unscored.");
    for (Plan.Turn turn : turns) {
      Deque<Cell> left = new ArrayDeque<>(turn.cells());
      while (!left.isEmpty()) {
        try (Scratch data = Scratch.in(scratch, "data")) {
          serve(turn.load(), left, data.path());
        }
        saving.save();
      }
    }
  }

  /** Takes cells off the queue until one fails: that may have damaged the files. */
  private void serve(Cell load, Deque<Cell> left, Path data) throws InterruptedException {
    if (load.traffic() != null || !load.equals(left.peek())) {
      if (jobs.prepare(load, data).outcome() instanceof Outcome.Unmeasured problem) {
        warn(left.remove(), problem);
        return;
      }
    }
    while (!left.isEmpty()) {
      Cell cell = left.remove();
      String graph = Profiles.pathOf(FileNames.of(cell), cell);
      if (jobs.profile(cell, data, folder.resolve(graph)).outcome()
          instanceof Outcome.Unmeasured problem) {
        warn(cell, problem);
        return;
      }
      if (Files.exists(folder.resolve(graph))) {
        ledger.addProfile(cell, graph);
      }
    }
  }

  private void warn(Cell cell, Outcome.Unmeasured problem) {
    String warning = "%s has no profile: %s.".formatted(cell, problem.cause());
    ledger.warn(List.of(warning));
    System.out.println("Warning: " + warning);
  }
}
