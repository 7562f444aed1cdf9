package dev.kvbench.run;

import dev.kvbench.plan.Experiment;
import dev.kvbench.plan.Plan;
import dev.kvbench.plan.RunState;
import dev.kvbench.probe.RunScratch;
import dev.kvbench.protocol.Job;
import dev.kvbench.protocol.Reply;
import dev.kvbench.result.Outcome;
import dev.kvbench.result.SampleRuns;
import dev.kvbench.run.process.WorkerHandle;
import dev.kvbench.run.process.WorkerPool;
import dev.kvbench.run.process.WorkerSpec;
import dev.kvbench.spec.Cell;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Workers that start no JVM. A measurement takes ten seconds of a clock that only they move. */
final class FakeWorkers implements WorkerPool.Starter {
  /** Each command so far, as "store command operation". */
  final List<String> commands = new ArrayList<>();

  /** The outcome of each command that fails, by its text in {@link #commands}. */
  final Map<String, Outcome> faults = new HashMap<>();

  Reply measured =
      new Reply(
          SampleRuns.read("a", 100).samples().get(0).outcome(),
          SampleRuns.read("a", 100).conditions());
  int pauses;
  int started;
  double seconds;

  @Override
  public WorkerHandle start(WorkerSpec spec) {
    started++;
    return new WorkerHandle() {
      private Cell cell;
      private boolean paused;

      @Override
      public void open(Job job, Duration timeout) {
        cell = job.cell();
        paused = false;
      }

      @Override
      public void load() throws Failure {
        note("load");
      }

      @Override
      public void warmUp() {}

      @Override
      public Reply measure() throws Failure {
        seconds += 10;
        paused = pauses-- > 0;
        note("measure");
        return measured;
      }

      @Override
      public Reply writeAndKill(Duration delay) throws Failure {
        note("kill");
        return measured;
      }

      @Override
      public void park() {}

      @Override
      public void closeJob() {}

      @Override
      public boolean sawPause() {
        return paused;
      }

      @Override
      public void close() {}

      private void note(String command) throws Failure {
        String text = cell.store() + " " + command + " " + cell.operation();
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
    Files.createDirectories(folder.resolve(RunFolder.LOGS));
    try (RunScratch scratch = RunScratch.namedIn(folder, "").create();
        Sampler sampler = new Sampler(experiment, new WorkerPool(this), null)) {
      RunFiles files = new RunFiles(state, folder, scratch);
      files.save();
      new Scheduler(
              state,
              sampler,
              files,
              new Progress() {
                @Override
                public void finished(int round, Cell cell, Outcome outcome) {}

                @Override
                public void setLeft(long samples) {}
              })
          .run(plan);
    }
  }
}
