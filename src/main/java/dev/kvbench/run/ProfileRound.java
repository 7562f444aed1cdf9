package dev.kvbench.run;

import dev.kvbench.plan.RunState;
import dev.kvbench.plan.Step;
import dev.kvbench.probe.Scratch;
import dev.kvbench.result.Outcome;
import dev.kvbench.result.Profiles;
import dev.kvbench.result.Warning;
import dev.kvbench.spec.Cell;
import dev.kvbench.text.Counts;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;

/**
 * One more round, under a profiler, which slows what it watches. So none of its figures is kept.
 */
record ProfileRound(RunState state, Sampler sampler, RunFiles files) {
  void execute() throws IOException, InterruptedException {
    List<Step> steps = state.stepsToProfile();
    if (steps.isEmpty()) {
      return;
    }
    Files.createDirectories(files.folder().resolve(Profiles.FOLDER));
    System.out.println(
        "Profiling " + Counts.of(Step.samplesIn(steps), "measurement") + ", unscored.");
    for (Step step : steps) {
      Deque<Cell> left = new ArrayDeque<>(step.cells());
      while (!left.isEmpty()) {
        try (Scratch data = files.newDataFolder()) {
          profile(new Step(1, List.copyOf(left)), left, data.path());
        }
      }
    }
  }

  /** Takes cells off the queue until one fails: that may have damaged the files. */
  private void profile(Step step, Deque<Cell> left, Path data) throws InterruptedException {
    boolean loadComesFirst = step.measuresLoad() && step.load().equals(left.peek());
    if (!loadComesFirst
        && sampler.load(step.load(), 1, data).outcome() instanceof Outcome.Unmeasured problem) {
      warn(left.remove(), problem);
      return;
    }
    while (!left.isEmpty()) {
      Cell cell = left.remove();
      String graph = Profiles.pathOf(FileNames.of(cell), cell);
      if (sampler
              .measure(cell, 1, data, files.folder().resolve(graph).toString(), probe -> {})
              .reply()
              .outcome()
          instanceof Outcome.Unmeasured problem) {
        warn(cell, problem);
        return;
      }
      if (Files.exists(files.folder().resolve(graph))) {
        files.append(state.addProfile(cell, graph));
      }
    }
  }

  private void warn(Cell cell, Outcome.Unmeasured problem) {
    String warning = "%s has no profile: %s.".formatted(cell, problem.explanation());
    state.warn(List.of(new Warning(warning)));
    System.out.println("Warning: " + warning);
  }
}
