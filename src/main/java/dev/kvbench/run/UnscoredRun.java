package dev.kvbench.run;

import dev.kvbench.plan.Experiment;
import dev.kvbench.plan.Request;
import dev.kvbench.plan.Step;
import dev.kvbench.probe.Machine;
import dev.kvbench.probe.RunScratch;
import dev.kvbench.probe.Scratch;
import dev.kvbench.run.data.CompiledFiles;
import dev.kvbench.run.process.JvmStarter;
import dev.kvbench.run.process.MemoryCaps;
import dev.kvbench.run.process.Setup;
import dev.kvbench.run.process.WorkerPool;
import dev.kvbench.run.process.WorkerProgram;
import dev.kvbench.spec.Cell;
import dev.kvbench.spec.Effort;
import dev.kvbench.spec.Mode;
import dev.kvbench.spec.Question;
import dev.kvbench.spec.Shard;
import dev.kvbench.study.Catalog;
import dev.kvbench.study.EntryCount;
import dev.kvbench.study.Overrides;
import dev.kvbench.study.Studies;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;

/**
 * A few small cells of a shipped study, whose figures go into no result, with one worker for each
 * store.
 */
final class UnscoredRun implements AutoCloseable {
  /** What is done with each of a store's cells in turn; the first is its load. */
  interface Visitor {
    void visit(Sampler sampler, Cell cell, Path data) throws IOException, InterruptedException;
  }

  private final RunScratch scratch;
  private final Experiment experiment;
  private final Sampler sampler;

  /** Its logs are removed with its scratch folder. */
  UnscoredRun(
      Catalog catalog,
      String study,
      Overrides work,
      long entries,
      WorkerProgram program,
      Path scratchParent)
      throws IOException {
    scratch = RunScratch.namedIn(scratchParent, Setup.SCRATCH_REMEDY).create();
    experiment =
        Experiment.of(
            new Request(
                Mode.SMOKETEST,
                1,
                1,
                Studies.shipped(List.of(study), catalog),
                work,
                new EntryCount.Fixed(entries),
                catalog.jars(),
                false,
                Shard.WHOLE,
                new Question.Rank(),
                new Effort.Rounds(),
                false),
            catalog.stores(),
            new CompiledFiles(scratch, entries));
    JvmStarter starter =
        new JvmStarter(
            program,
            MemoryCaps.of(List.of(), false, null),
            Machine.describe(scratchParent),
            scratch.path(),
            scratch.path());
    sampler = new Sampler(experiment, new WorkerPool(starter), null, false);
    scratch.beforeRemovalAtExit(sampler::close);
  }

  void forEachCell(Visitor visitor) throws IOException, InterruptedException {
    for (Step step : experiment.steps()) {
      try (Scratch data = Scratch.in(scratch.path(), "data")) {
        for (Cell cell : step.cells()) {
          visitor.visit(sampler, cell, data.path());
        }
      }
    }
  }

  @Override
  public void close() {
    try (scratch) {
      sampler.close();
    }
  }
}
