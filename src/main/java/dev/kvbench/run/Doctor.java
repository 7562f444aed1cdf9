package dev.kvbench.run;

import dev.kvbench.model.StoreFacts;
import dev.kvbench.probe.Machine;
import dev.kvbench.probe.MachineChecks;
import dev.kvbench.protocol.Reply;
import dev.kvbench.run.process.WorkerProgram;
import dev.kvbench.spec.Iterations;
import dev.kvbench.spec.KeyType;
import dev.kvbench.spec.Operation;
import dev.kvbench.spec.Order;
import dev.kvbench.study.Catalog;
import dev.kvbench.study.Overrides;
import dev.kvbench.study.Studies;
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
    // The checks come first, because our own workers would count as load.
    List<MachineChecks.Condition> conditions = MachineChecks.check(scratchParent);
    Overrides oneLoad =
        Overrides.of(
            List.of(),
            List.of(Operation.WRITE),
            List.of(KeyType.INT),
            List.of(Order.RANDOM),
            List.of());
    Map<String, Reply> replies = new LinkedHashMap<>();
    try (UnscoredRun run =
        new UnscoredRun(catalog, Studies.MAIN, oneLoad, ENTRIES, program, scratchParent)) {
      run.forEachCell(
          (sampler, cell, data) ->
              replies.put(cell.store(), sampler.measure(cell, Iterations.SINGLE_PASS, data)));
    }
    catalog
        .notBuilt()
        .forEach(store -> replies.put(store.id(), Reply.unsupported(StoreFacts.NOT_BUILT)));
    return new Checkup(Machine.describe(scratchParent), replies, conditions);
  }
}
