package dev.kvbench.run;

import dev.kvbench.plan.Plan;
import dev.kvbench.plan.RunState;
import dev.kvbench.plan.Step;
import dev.kvbench.probe.Scratch;
import dev.kvbench.protocol.Reply;
import dev.kvbench.result.Outcome;
import dev.kvbench.spec.Cell;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/** Asks a plan for steps, and runs them. A cell that fails costs only itself and its dependents. */
final class Scheduler {
  /** A machine that stalls in every attempt must not keep a run from ending. */
  private static final int MAX_REPEATS = 3;

  private final RunState state;
  private final Sampler sampler;
  private final RunFiles files;
  private final Progress progress;
  private int repeats;

  Scheduler(RunState state, Sampler sampler, RunFiles files, Progress progress) {
    this.state = state;
    this.sampler = sampler;
    this.files = files;
    this.progress = progress;
  }

  void run(Plan plan) throws IOException, InterruptedException {
    for (Optional<Step> step = plan.next(this::planChanged);
        step.isPresent();
        step = plan.next(this::planChanged)) {
      try (Scratch data = files.newDataFolder()) {
        run(step.get(), data.path());
      }
    }
  }

  /** Loads a data set and measures on it, until a cell fails: that may have damaged the files. */
  private void run(Step step, Path data) throws IOException, InterruptedException {
    progress.starting(step.load());
    Optional<Reply> loaded =
        step.measuresLoad()
            ? measure(step.load(), step.round(), data)
            : Optional.of(sampler.load(step.load(), data));
    files.mustStillExist();
    if (loaded.isEmpty()) {
      return;
    }
    for (Cell cell : state.due(step)) {
      if (loaded.get().outcome() instanceof Outcome.Unmeasured problem) {
        record(
            cell,
            step.round(),
            problem.fault()
                ? Reply.failed("its data could not be loaded: " + problem.cause())
                : loaded.get());
      } else if (measure(cell, step.round(), data)
          .filter(reply -> reply.outcome() instanceof Outcome.Measured)
          .isEmpty()) {
        return;
      }
    }
  }

  /** Empty if the run was paused, which would show in the times. The round then stays due. */
  private Optional<Reply> measure(Cell cell, int round, Path data)
      throws IOException, InterruptedException {
    progress.starting(cell);
    Sampler.Attempt attempt = sampler.measure(cell, round, data, "");
    files.mustStillExist();
    if (attempt.paused() && repeats++ < MAX_REPEATS) {
      progress.say(
          "The run was paused, so round %s of %s is measured again.".formatted(round, cell));
      return Optional.empty();
    }
    repeats = 0;
    if (attempt.paused()) {
      state.warn(
          List.of(
              "The machine stalled for seconds in every attempt at round %s of %s."
                  .formatted(round, cell)));
      files.saveLater();
    }
    record(cell, round, attempt.reply());
    return Optional.of(attempt.reply());
  }

  private void record(Cell cell, int round, Reply reply) {
    files.append(state.add(cell, round, reply.outcome(), reply.conditions()));
    if (reply.outcome() instanceof Outcome.Unmeasured) {
      progress.setLeft(1 + Step.samplesIn(state.stepsLeft()));
    }
    progress.finished(round, cell, reply.outcome());
  }

  private void planChanged(String why) {
    files.saveLater();
    progress.setLeft(Step.samplesIn(state.stepsLeft()));
    progress.say(why);
  }
}
