package dev.kvbench.run;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Maps;
import com.google.common.collect.Streams;
import dev.kvbench.plan.Plan;
import dev.kvbench.plan.RunState;
import dev.kvbench.plan.Step;
import dev.kvbench.probe.Scratch;
import dev.kvbench.protocol.Reply;
import dev.kvbench.result.Outcome;
import dev.kvbench.result.Warning;
import dev.kvbench.run.data.KeptNames;
import dev.kvbench.run.estimate.MachineLimits;
import dev.kvbench.spec.Cell;
import dev.kvbench.spec.Operation;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.Set;

/**
 * Asks a plan for steps, and runs them. A cell that fails costs only itself and its dependents.
 * Several may share a run, so each holds the lock of its state while it uses that, its files or its
 * progress.
 */
public final class Scheduler {
  /** A machine that stalls in every attempt must not keep a run from ending. */
  private static final int MAX_REPEATS = 3;

  private final RunState state;
  private final Sampler sampler;
  private final DataSets dataSets;
  private final RunFiles files;
  private final Progress progress;
  private final MachineLimits limits;
  private final Random random;

  /** The loads whose stores outgrew the memory when they took turns. */
  private final Set<Cell> tooLarge = new HashSet<>();

  /** The step's usable data sets, by their keys. A failure may have damaged the files. */
  private final Map<Object, Path> folders = new HashMap<>();

  private int repeats;

  public Scheduler(
      RunState state,
      Sampler sampler,
      KeptNames kept,
      RunFiles files,
      Progress progress,
      MachineLimits limits) {
    this.dataSets = new DataSets(kept, sampler);
    this.state = state;
    this.sampler = sampler;
    this.files = files;
    this.progress = progress;
    this.limits = limits;
    this.random = new Random(state.experiment().request().seed());
  }

  /** The plan gives a step again for as long as some of its cells lack their round. */
  public void run(Plan plan) throws IOException, InterruptedException {
    for (Optional<Step> step = next(plan); step.isPresent(); step = next(plan)) {
      boolean together = limits.mayHold(step.get()) && !tooLarge.contains(step.get().load());
      for (Step part : together ? List.of(step.get()) : step.get().byDataSet()) {
        run(part);
      }
    }
  }

  private Optional<Step> next(Plan plan) {
    synchronized (state) {
      return plan.next(this::planChanged);
    }
  }

  private Scratch newDataFolder() throws IOException {
    synchronized (state) {
      return files.newDataFolder();
    }
  }

  private void run(Step step) throws IOException, InterruptedException {
    List<Scratch> made = new ArrayList<>();
    try {
      for (Step own : step.byDataSet()) {
        Scratch data = newDataFolder();
        made.add(data);
        folders.put(dataSetOf(own), data.path());
      }
      load(step.byDataSet().stream().filter(own -> !own.measuresLoad()).toList());
      for (List<Cell> rivals : step.rivals()) {
        if (!measure(step, rivals)) {
          return;
        }
      }
      for (Step own : step.byDataSet()) {
        Path intact = folders.get(dataSetOf(own));
        if (intact != null) {
          dataSets.finish(own, intact);
        }
      }
    } finally {
      dataSets.release();
      folders.clear();
      made.forEach(Scratch::close);
    }
  }

  /** Makes the data sets whose loads are not measured. */
  private void load(List<Step> steps) throws IOException, InterruptedException {
    steps.stream().limit(1).forEach(first -> progress.starting(first.load()));
    List<Reply> replies =
        Parallel.map(
            steps,
            limits.cores(),
            own -> dataSets.provide(own, requireNonNull(folders.get(dataSetOf(own)))));
    synchronized (state) {
      dataSets.takeWarnings().forEach(this::warn);
      files.mustStillExist();
      Streams.forEachPair(
          steps.stream(), replies.stream(), (own, reply) -> checkLoad(own, dataSetOf(own), reply));
    }
  }

  private static Object dataSetOf(Step own) {
    return own.cells().get(0).dataSetKey();
  }

  /** False if the step must start again, which leaves the round of these cells due. */
  private boolean measure(Step step, List<Cell> rivals) throws IOException, InterruptedException {
    Map<Cell, Path> able = new LinkedHashMap<>();
    rivals.forEach(
        cell ->
            Optional.ofNullable(folders.get(cell.dataSetKey()))
                .ifPresent(data -> able.put(cell, data)));
    if (able.isEmpty()) {
      return true;
    }
    Optional<Map<Cell, Sampler.Attempt>> attempts = sample(able, step.round());
    synchronized (state) {
      return accept(step, attempts);
    }
  }

  /** Records the attempts. There are none if their stores did not fit in memory together. */
  private boolean accept(Step step, Optional<Map<Cell, Sampler.Attempt>> attempts)
      throws IOException {
    files.mustStillExist();
    files.inputsMustBeUnchanged();
    if (attempts.isEmpty()) {
      step.cells().forEach(cell -> tooLarge.add(cell.load()));
      warn(MachineLimits.warningFor(List.of(step)));
      return false;
    }
    if (mustRepeat(attempts.get(), step.round())) {
      return false;
    }
    progress.finishing(attempts.get().size());
    attempts
        .get()
        .forEach(
            (cell, attempt) -> {
              record(cell, step.round(), attempt.reply());
              if (cell.operation() == Operation.WRITE) {
                checkLoad(step, cell.dataSetKey(), attempt.reply());
              } else if (attempt.reply().outcome() instanceof Outcome.Unmeasured) {
                folders.remove(cell.dataSetKey());
              }
            });
    return true;
  }

  private Optional<Map<Cell, Sampler.Attempt>> sample(Map<Cell, Path> rivals, int round)
      throws IOException, InterruptedException {
    Map.Entry<Cell, Path> first = rivals.entrySet().iterator().next();
    Cell cell = first.getKey();
    progress.starting(cell);
    return rivals.size() == 1
        ? Optional.of(
            Map.of(
                cell,
                sampler.measure(
                    cell, round, first.getValue(), "", probe -> progress.probing(cell, probe))))
        : new Interleaving(sampler, limits, rivals)
            .measure(round, state.experiment().turnsOf(cell), random);
  }

  /** A pause of the run would show in the times. */
  private boolean mustRepeat(Map<Cell, Sampler.Attempt> attempts, int round) {
    Optional<Cell> paused =
        Maps.filterValues(attempts, Sampler.Attempt::paused).keySet().stream().findFirst();
    if (paused.isPresent() && repeats++ < MAX_REPEATS) {
      progress.say(
          "The run was paused, so round %s of %s is measured again."
              .formatted(round, paused.get()));
      return true;
    }
    repeats = 0;
    paused.ifPresent(
        cell ->
            warn(
                "The machine stalled for seconds in every attempt at round %s of %s."
                    .formatted(round, cell),
                cell.store()));
    return false;
  }

  /** If a load has no figures, neither have the cells that needed it. */
  private void checkLoad(Step step, Object dataSet, Reply loaded) {
    if (loaded.outcome() instanceof Outcome.Unmeasured problem) {
      folders.remove(dataSet);
      Reply reply =
          problem.fault()
              ? new Reply(
                  new Outcome.Failed(
                      "its data could not be loaded: " + problem.cause(), problem.logs()),
                  null)
              : loaded;
      state.due(step).stream()
          .filter(cell -> cell.dataSetKey().equals(dataSet))
          .forEach(cell -> record(cell, step.round(), reply));
    }
  }

  private void record(Cell cell, int round, Reply reply) {
    files.append(state.add(cell, round, reply.outcome(), reply.conditions()));
    if (reply.outcome() instanceof Outcome.Unmeasured) {
      progress.setLeft(1 + Step.samplesIn(state.stepsLeft()));
    }
    progress.finished(round, cell, reply.outcome());
  }

  private void warn(String text, String... stores) {
    state.warn(List.of(new Warning(text, List.of(stores))));
    files.saveLater();
    progress.say("Warning: " + text);
  }

  private void planChanged(String why) {
    files.saveLater();
    progress.setLeft(Step.samplesIn(state.stepsLeft()));
    progress.say(why);
  }
}
