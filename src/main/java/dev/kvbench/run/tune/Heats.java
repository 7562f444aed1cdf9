package dev.kvbench.run.tune;

import dev.kvbench.plan.Experiment;
import dev.kvbench.plan.FixedRounds;
import dev.kvbench.plan.RunState;
import dev.kvbench.probe.Disk;
import dev.kvbench.probe.Machine;
import dev.kvbench.probe.RunScratch;
import dev.kvbench.probe.Scratch;
import dev.kvbench.result.CellResult;
import dev.kvbench.result.Environment;
import dev.kvbench.result.Floor;
import dev.kvbench.result.Outcome;
import dev.kvbench.run.Launch;
import dev.kvbench.run.Progress;
import dev.kvbench.run.RunFiles;
import dev.kvbench.run.RunFolder;
import dev.kvbench.run.Sampler;
import dev.kvbench.run.Scheduler;
import dev.kvbench.run.data.KeptNames;
import dev.kvbench.run.estimate.MachineLimits;
import dev.kvbench.run.estimate.ResourceCheck;
import dev.kvbench.run.process.JvmStarter;
import dev.kvbench.run.process.MemoryCaps;
import dev.kvbench.run.process.Setup;
import dev.kvbench.run.process.WorkerPool;
import dev.kvbench.run.process.WorkerProgram;
import dev.kvbench.spec.Cell;
import java.io.IOException;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.PathMatcher;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;

/** Measures the heats of a search, each as a run of one round whose files are not kept. */
final class Heats implements AutoCloseable {

  private static final Progress SILENT =
      new Progress() {
        @Override
        public void finished(int round, Cell cell, Outcome outcome) {}

        @Override
        public void setLeft(long samples) {}
      };

  private final Setup setup;
  private final RunScratch scratch;
  private final MemoryCaps caps;
  private final Environment environment;
  private final WorkerPool pool;

  /** {@code like} is an experiment with the memory caps that all heats have. */
  Heats(Experiment like, Setup setup, WorkerProgram program, RunScratch scratch)
      throws IOException {
    this.setup = setup;
    this.scratch = scratch.create();
    this.caps = Launch.capsOf(like, setup);
    this.environment = Machine.describe(setup.scratchParent());
    this.pool =
        new WorkerPool(
            new JvmStarter(
                program,
                caps,
                environment,
                scratch.path(),
                Files.createDirectory(scratch.path().resolve(RunFolder.LOGS))));
    scratch.beforeRemovalAtExit(this::close);
  }

  /** The cells of each store, by its id. */
  Map<String, List<CellResult>> measure(Experiment heat) throws IOException, InterruptedException {
    RunState state = new RunState(ResourceCheck.runnable(heat, setup, caps), environment);
    new Scheduler(
            state,
            samplerOf(heat),
            new KeptNames(null, heat),
            new RunFiles(state, scratch.path(), scratch),
            SILENT,
            MachineLimits.in(setup.scratchParent()))
        .run(new FixedRounds(state));
    return state.results().cells().stream().collect(Collectors.groupingBy(CellResult::store));
  }

  /** The text of the last file that matches, in a small store that this cell's options made. */
  Optional<String> fileOf(Experiment experiment, Cell like, String glob)
      throws IOException, InterruptedException {
    try (Scratch data = Scratch.in(scratch.path(), "data")) {
      Cell small = like.loadOf(Floor.DATA.withEntries(1));
      if (!samplerOf(experiment).load(small, 1, data.path()).succeeded()) {
        return Optional.empty();
      }
      PathMatcher matches = FileSystems.getDefault().getPathMatcher("glob:" + glob);
      Optional<Path> file =
          Disk.filesIn(data.path()).stream()
              .filter(one -> matches.matches(one.getFileName()))
              .max(Comparator.naturalOrder());
      return file.isEmpty() ? Optional.empty() : Optional.of(Files.readString(file.get()));
    }
  }

  @Override
  public void close() {
    pool.close();
    caps.close();
  }

  private Sampler samplerOf(Experiment experiment) {
    return new Sampler(experiment, pool, setup.timeout(), false);
  }
}
