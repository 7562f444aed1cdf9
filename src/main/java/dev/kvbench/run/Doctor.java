package dev.kvbench.run;

import dev.kvbench.model.Cell;
import dev.kvbench.model.Checkup;
import dev.kvbench.model.Environment;
import dev.kvbench.model.KeyType;
import dev.kvbench.model.Mode;
import dev.kvbench.model.Operation;
import dev.kvbench.model.Order;
import dev.kvbench.model.Reply;
import dev.kvbench.model.Shard;
import dev.kvbench.model.StoreFacts;
import dev.kvbench.probe.Machine;
import dev.kvbench.probe.RunScratch;
import dev.kvbench.probe.Scratch;
import dev.kvbench.probe.Spoilers;
import dev.kvbench.study.Catalog;
import dev.kvbench.study.EntryCount;
import dev.kvbench.study.Overrides;
import dev.kvbench.study.Studies;
import java.io.IOException;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Tries each store as a run would, and looks for what would spoil a measurement. */
public final class Doctor {
  private Doctor() {}

  /** Each store's answer to a small load, which is written, reopened and compared. */
  public static Checkup examine(Catalog catalog, WorkerProgram program, Path scratchParent)
      throws IOException, InterruptedException {
    // Before our own workers add to the load.
    List<Checkup.Condition> conditions = Spoilers.check(scratchParent);
    RunScratch scratch = RunScratch.namedIn(scratchParent, Setup.SCRATCH_REMEDY).create();
    Overrides oneLoad =
        Overrides.of(
            List.of(),
            List.of(Operation.WRITE),
            List.of(KeyType.INT),
            List.of(Order.RANDOM),
            List.of());
    Plan plan =
        Plan.of(
            new Request(
                Mode.SMOKETEST,
                1,
                1,
                Studies.named(List.of("small-values"), catalog),
                oneLoad,
                new EntryCount.Few(),
                List.of(),
                false,
                Shard.WHOLE),
            catalog.stores(),
            new Tapes(scratch));
    Map<String, Reply> replies = new LinkedHashMap<>();
    Environment environment = Machine.describe(scratchParent);
    try (scratch;
        Jobs jobs =
            new Jobs(
                plan,
                new Workers(
                    program,
                    plan,
                    Caps.of(plan, null),
                    environment,
                    scratch.path(),
                    scratch.path()),
                null)) {
      scratch.beforeRemovalAtExit(jobs::close);
      for (Cell cell : plan.supported()) {
        try (Scratch data = Scratch.in(scratch.path(), "data")) {
          // Its logs go with the scratch folder.
          replies.put(
              cell.store(),
              jobs.measure(cell, 1, data.path())
                  .rewording(
                      cause ->
                          cause.replaceFirst(
                              "(, and wrote logs/\\S+)? \\(see logs/.*",
                              "; a smoketest of it keeps the log")));
        }
      }
    }
    catalog
        .notBuilt()
        .forEach(store -> replies.put(store.id(), Reply.unsupported(StoreFacts.NOT_BUILT)));
    return new Checkup(environment, replies, conditions);
  }
}
