package dev.kvbench.run;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Stopwatch;
import com.google.common.collect.Sets;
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
import dev.kvbench.text.StartCommand;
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
import java.util.concurrent.ConcurrentHashMap;

/**
 * Asks a plan for steps, and runs them. A cell that fails costs only itself and its dependents.
 * Several may share a run, so each holds the lock of its state while it uses that, its files or its
 * progress.
 */
public final class Scheduler {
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

  /** How long each data set took to load, until a sample has saved that. */
  private final Map<Object, Long> loadMillis = new ConcurrentHashMap<>();

  private final Repeats repeats;
  private final TurnGroups groups;

  public Scheduler(
      RunState state,
      Sampler sampler,
      KeptNames kept,
      RunFiles files,
      Progress progress,
      MachineLimits limits) {
    this.dataSets = new DataSets(kept, sampler);
    this.state = state;
    this.repeats = new Repeats(state);
    this.groups = new TurnGroups(state.experiment());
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
        List<Cell> left = new ArrayList<>(rivals);
        while (!left.isEmpty()) {
          List<Cell> together = nextOf(left);
          left.removeAll(together);
          if (!measure(step, together)) {
            return;
          }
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
    List<Reply> replies = Parallel.map(steps, limits.cores(), this::provide);
    synchronized (state) {
      dataSets.takeWarnings().forEach(text -> warn(new Warning(text)));
      files.mustStillExist();
      Streams.forEachPair(
          steps.stream(), replies.stream(), (own, reply) -> checkLoad(own, dataSetOf(own), reply));
    }
  }

  private Reply provide(Step own) throws InterruptedException {
    Stopwatch clock = Stopwatch.createStarted();
    Reply reply = dataSets.provide(own, requireNonNull(folders.get(dataSetOf(own))));
    loadMillis.put(dataSetOf(own), clock.elapsed().toMillis());
    return reply;
  }

  /** Those that take turns come first, in groups. Each of the others is measured alone. */
  private List<Cell> nextOf(List<Cell> rivals) {
    List<Cell> inTurns = rivals.stream().filter(repeats::takesTurns).toList();
    return inTurns.isEmpty() ? List.of(rivals.get(0)) : groups.first(inTurns);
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
      warn(new Warning(MachineLimits.warningFor(List.of(step))));
      return false;
    }
    Map<Cell, Sampler.Attempt> valid = new LinkedHashMap<>(attempts.get());
    for (Cell timer : repeats.findTimers(valid)) {
      // Its round stays due. Those of its rivals hold.
      valid.remove(timer);
      progress.say(
          "%s has stalls that taking turns would count wrongly, as from a timer. It is measured again, without a break."
              .formatted(timer));
    }
    Optional<String> repeat = repeats.reason(valid, step.round(), this::warn);
    if (repeat.isPresent()) {
      progress.say(repeat.get());
      return false;
    }
    progress.finishing(valid.size());
    valid.forEach(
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
    if (cell.cutsPower()) {
      KeptImages kept =
          new KeptImages(
              files.folder(), cell, StartCommand.typed(state.experiment().commandOf(cell)));
      return Optional.of(
          Map.of(cell, new PowerCutRound(sampler, cell, round, first.getValue(), kept).measure()));
    }
    return rivals.size() == 1
        ? Optional.of(
            Map.of(
                cell,
                sampler.measure(
                    cell, round, first.getValue(), "", probe -> progress.probing(cell, probe))))
        : sampleInTurns(rivals, cell, round);
  }

  private Optional<Map<Cell, Sampler.Attempt>> sampleInTurns(
      Map<Cell, Path> rivals, Cell first, int round) throws IOException, InterruptedException {
    try (Scratch folder = newDataFolder()) {
      WritebackWatch writeback =
          new WritebackWatch(folder.path(), state.experiment().unsyncedTurnsOf(first).size());
      Optional<Map<Cell, Sampler.Attempt>> attempts =
          new Interleaving(sampler, limits, rivals, writeback)
              .measure(round, state.experiment().turnsOf(first), random);
      Set<Cell> unfinished =
          attempts
              .<Set<Cell>>map(done -> Sets.difference(rivals.keySet(), done.keySet()))
              .orElse(Set.of());
      boolean regrouped = groups.learnFrom(writeback, unfinished);
      if (attempts.isPresent() && writeback.writtenOut()) {
        // Their rounds stay due, and their files are half written.
        unfinished.forEach(cell -> folders.remove(cell.dataSetKey()));
        progress.say(
            "The system wrote the stores' files out %s s into their turns, so round %s is measured again, %s."
                .formatted(
                    writeback.age().toSeconds(),
                    round,
                    regrouped ? "in smaller groups" : "one store at a time"));
      }
      return attempts;
    }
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
    Long loaded = loadMillis.remove(cell.dataSetKey());
    Outcome outcome =
        loaded != null && reply.outcome() instanceof Outcome.Measured measured
            ? measured.with(measured.breakdown().withPhase("load", loaded))
            : reply.outcome();
    files.append(state.add(cell, round, outcome, reply.conditions()));
    if (reply.outcome() instanceof Outcome.Unmeasured) {
      progress.setLeft(1 + Step.samplesIn(state.stepsLeft()));
    }
    progress.finished(round, cell, reply.outcome());
  }

  private void warn(Warning warning) {
    state.warn(List.of(warning));
    files.saveLater();
    progress.say("Warning: " + warning.text());
  }

  private void planChanged(String why) {
    files.saveLater();
    progress.setLeft(Step.samplesIn(state.stepsLeft()));
    progress.say(why);
  }
}
