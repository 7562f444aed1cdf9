package dev.kvbench.run;

import dev.kvbench.model.Checkup;
import dev.kvbench.model.KeyType;
import dev.kvbench.model.Operation;
import dev.kvbench.model.Order;
import dev.kvbench.model.Reply;
import dev.kvbench.model.StoreFacts;
import dev.kvbench.probe.Machine;
import dev.kvbench.probe.Spoilers;
import dev.kvbench.study.Catalog;
import dev.kvbench.study.Overrides;
import java.io.IOException;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Tries each store as a run would, and looks for what would spoil a measurement. */
public final class Doctor {
  private static final long ENTRIES = 1_000;

  private Doctor() {}

  /** Each store's answer to a small load, which is written, reopened and compared. */
  public static Checkup examine(Catalog catalog, WorkerProgram program, Path scratchParent)
      throws IOException, InterruptedException {
    // Before our own workers add to the load.
    List<Checkup.Condition> conditions = Spoilers.check(scratchParent);
    Overrides oneLoad =
        Overrides.of(
            List.of(),
            List.of(Operation.WRITE),
            List.of(KeyType.INT),
            List.of(Order.RANDOM),
            List.of());
    Map<String, Reply> replies = new LinkedHashMap<>();
    try (SideRun run = new SideRun(catalog, oneLoad, ENTRIES, program, scratchParent)) {
      run.forEachCell(
          (jobs, cell, data) ->
              replies.put(cell.store(), jobs.measure(cell, 1, data).rewording(Doctor::withoutLog)));
    }
    catalog
        .notBuilt()
        .forEach(store -> replies.put(store.id(), Reply.unsupported(StoreFacts.NOT_BUILT)));
    return new Checkup(Machine.describe(scratchParent), replies, conditions);
  }

  private static String withoutLog(String cause) {
    return cause.replaceFirst(
        "(, and wrote logs/\\S+)? \\(see logs/.*", "; a smoketest of it keeps the log");
  }
}
