package dev.kvbench.run;

import dev.kvbench.model.Cell;
import dev.kvbench.model.Mode;
import dev.kvbench.model.Shard;
import dev.kvbench.probe.Machine;
import dev.kvbench.probe.RunScratch;
import dev.kvbench.probe.Scratch;
import dev.kvbench.study.Catalog;
import dev.kvbench.study.EntryCount;
import dev.kvbench.study.Overrides;
import dev.kvbench.study.Studies;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;

/** A few small bulk passes whose figures go into no result, with one worker for each store. */
final class SideRun implements AutoCloseable {
  /** What is done with each of a store's cells in turn; the first is its load. */
  interface Visitor {
    void visit(Jobs jobs, Cell cell, Path data) throws InterruptedException;
  }

  private final RunScratch scratch;
  private final Plan plan;
  private final Jobs jobs;

  /** Its logs go with its scratch folder. */
  SideRun(Catalog catalog, Overrides work, long entries, WorkerProgram program, Path scratchParent)
      throws IOException {
    scratch = RunScratch.namedIn(scratchParent, Setup.SCRATCH_REMEDY).create();
    plan =
        Plan.of(
            new Request(
                Mode.SMOKETEST,
                1,
                1,
                Studies.named(List.of("small-values"), catalog),
                work,
                new EntryCount.Fixed(entries),
                List.of(),
                false,
                Shard.WHOLE,
                null),
            catalog.stores(),
            new Tapes(scratch));
    Workers workers =
        new Workers(
            program,
            plan,
            Caps.of(plan, null),
            Machine.describe(scratchParent),
            scratch.path(),
            scratch.path());
    jobs = new Jobs(plan, workers, null);
    scratch.beforeRemovalAtExit(jobs::close);
  }

  void forEachCell(Visitor visitor) throws IOException, InterruptedException {
    for (Plan.Turn turn : plan.turns()) {
      try (Scratch data = Scratch.in(scratch.path(), "data")) {
        for (Cell cell : turn.cells()) {
          visitor.visit(jobs, cell, data.path());
        }
      }
    }
  }

  @Override
  public void close() {
    try (scratch) {
      jobs.close();
    }
  }
}
