package dev.kvbench.run;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kvbench.plan.Experiment;
import dev.kvbench.plan.Plan;
import dev.kvbench.plan.RunState;
import dev.kvbench.probe.RunScratch;
import dev.kvbench.protocol.ImageTask;
import dev.kvbench.protocol.Job;
import dev.kvbench.protocol.Reply;
import dev.kvbench.result.Outcome;
import dev.kvbench.result.SampleRuns;
import dev.kvbench.run.data.KeptNames;
import dev.kvbench.run.estimate.MachineLimits;
import dev.kvbench.run.process.WorkerHandle;
import dev.kvbench.run.process.WorkerPool;
import dev.kvbench.run.process.WorkerSpec;
import dev.kvbench.spec.Cell;
import dev.kvbench.spec.Metric;
import dev.kvbench.spec.ProbeTarget;
import dev.kvbench.spec.Turn;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.ToDoubleBiFunction;

/** Workers that start no JVM. A measurement takes ten seconds of a clock that only they move. */
final class FakeWorkers implements WorkerPool.Starter {
  /** Each command so far, as "store command operation". */
  final List<String> commands = Collections.synchronizedList(new ArrayList<>());

  final List<String> said = new ArrayList<>();

  /** The outcome of each command that fails, by its text in {@link #commands}. */
  final Map<String, Outcome> faults = new HashMap<>();

  Reply measured =
      new Reply(
          SampleRuns.read("a", 100).samples().get(0).outcome(),
          SampleRuns.read("a", 100).conditions());

  /** The time of a read in a round, where a test gives its own. */
  ToDoubleBiFunction<Cell, Integer> times;

  MachineLimits limits = new MachineLimits(1L << 40, 1L << 40, 1);
  long bytesOfEach;
  private final Set<WorkerHandle> running = ConcurrentHashMap.newKeySet();
  int pauses;

  /** What happens before each command, by its text in {@link #commands}. */
  Consumer<String> before = command -> {};

  int started;
  double seconds;

  @Override
  public synchronized WorkerHandle start(WorkerSpec spec) {
    started++;
    return new WorkerHandle() {
      @Override
      public void rewrite() {
        throw new UnsupportedOperationException();
      }

      @Override
      public void verifyRewritten() {
        throw new UnsupportedOperationException();
      }

      private Cell cell;
      private boolean paused;
      private int round;

      @Override
      public void open(Job job, Duration timeout) {
        cell = job.cell();
        paused = false;
        round = job.round();
      }

      @Override
      public void load() throws Failure {
        note("load");
      }

      @Override
      public void verify() {}

      @Override
      public Reply probe(ProbeTarget target) {
        throw new AssertionError("no search was expected");
      }

      @Override
      public void prepare() {}

      @Override
      public void warmUp() {
        running.add(this);
      }

      @Override
      public Reply takeTurn(Turn turn) throws Failure {
        assertThat(running).as("the workers that are not parked").isSubsetOf(this);
        running.add(this);
        note("turn");
        return Reply.DONE;
      }

      @Override
      public long anonymousBytes() {
        return bytesOfEach;
      }

      @Override
      public Reply measure() throws Failure {
        seconds += 10;
        paused = pauses-- > 0;
        note("measure");
        return times == null
            ? measured
            : new Reply(
                new Outcome.Measured(
                    Map.of(Metric.TIME, List.of(times.applyAsDouble(cell, round))), Map.of()),
                measured.conditions());
      }

      @Override
      public Reply writeAndKill(Duration delay) throws Failure {
        note("kill");
        return measured;
      }

      @Override
      public Reply makeImage(ImageTask image) {
        throw new UnsupportedOperationException();
      }

      @Override
      public Reply reopenImage(ImageTask image) {
        throw new UnsupportedOperationException();
      }

      @Override
      public void park() {
        running.remove(this);
      }

      @Override
      public void closeJob() {}

      @Override
      public boolean sawPause() {
        return paused;
      }

      @Override
      public void close() {
        running.remove(this);
      }

      private void note(String command) throws Failure {
        String text = cell.store() + " " + command + " " + cell.operation();
        before.accept(text);
        commands.add(text);
        if (faults.containsKey(text)) {
          throw new Failure(new Reply(faults.get(text), null));
        }
      }
    };
  }

  /** Runs the plan with the real scheduler, and leaves the folder as a killed run would. */
  void run(Experiment experiment, RunState state, Plan plan, Path folder)
      throws IOException, InterruptedException {
    drive(experiment, state, folder, (sampler, schedulers) -> schedulers.apply(sampler).run(plan));
  }

  interface Driver {
    void run(Sampler sampler, Function<Sampler, Scheduler> schedulers)
        throws IOException, InterruptedException;
  }

  void drive(Experiment experiment, RunState state, Path folder, Driver driver)
      throws IOException, InterruptedException {
    Files.createDirectories(folder.resolve(RunFolder.LOGS));
    try (RunScratch scratch = RunScratch.namedIn(folder, "").create();
        Sampler sampler = new Sampler(experiment, new WorkerPool(this), null, false)) {
      RunFiles files = new RunFiles(state, folder, scratch);
      files.save();
      driver.run(
          sampler,
          own ->
              new Scheduler(
                  state,
                  own,
                  new KeptNames(null, experiment),
                  files,
                  new Progress() {
                    @Override
                    public void finished(int round, Cell cell, Outcome outcome) {}

                    @Override
                    public void setLeft(long samples) {}

                    @Override
                    public void say(String line) {
                      said.add(line);
                    }
                  },
                  limits));
    }
  }
}
