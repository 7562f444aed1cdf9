package dev.kvbench.run;

import dev.kvbench.model.Durability;
import dev.kvbench.model.StoreFacts;
import dev.kvbench.protocol.Reply;
import dev.kvbench.result.Outcome;
import dev.kvbench.run.process.WorkerProgram;
import dev.kvbench.spec.Metric;
import dev.kvbench.spec.Settings;
import dev.kvbench.study.Catalog;
import dev.kvbench.study.Overrides;
import dev.kvbench.study.Studies;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** One round of power cuts on a store that claims synced commits, for {@code stores ID --check}. */
public final class PowerCutCheck {
  private static final long ENTRIES = 10_000;

  private PowerCutCheck() {}

  /**
   * Prints one line. A loss that the store declares with a caveat passes, and so does a machine
   * without FUSE.
   */
  public static boolean passes(Catalog catalog, StoreFacts store, WorkerProgram program)
      throws IOException, InterruptedException {
    Outcome outcome = measure(catalog, store, program);
    if (outcome instanceof Outcome.Unmeasured problem) {
      System.out.println(
          "Power cuts: " + (problem.fault() ? "FAILED: " : "skipped: ") + problem.cause());
      return !problem.fault();
    }
    Outcome.Measured counts = (Outcome.Measured) outcome;
    long images = Math.round(counts.figure(Metric.IMAGES).orElseThrow());
    long failures = images - Math.round(counts.figure(Metric.INTACT).orElseThrow());
    boolean declared = store.mayFailAPowerCut(Durability.COMMIT);
    System.out.println(
        failures == 0
            ? "Power cuts: ok. All %s images kept every synced commit.".formatted(images)
            : "Power cuts: %s. %s of %s images lost synced commits or were corrupt. To keep such an image, run a benchmark with --study %s --store %s"
                .formatted(
                    declared ? "a known fault" : "FAILED",
                    failures,
                    images,
                    Studies.POWER_CUT,
                    store.id()));
    return failures == 0 || declared;
  }

  private static Outcome measure(Catalog catalog, StoreFacts store, WorkerProgram program)
      throws IOException, InterruptedException {
    Overrides work =
        Overrides.NONE
            .withStores(List.of(store.id()))
            .with(Settings.DURABILITY, Durability.COMMIT.toString());
    List<Reply> replies = new ArrayList<>();
    try (UnscoredRun run =
        new UnscoredRun(
            catalog,
            Studies.POWER_CUT,
            work,
            ENTRIES,
            program,
            Path.of(System.getProperty("java.io.tmpdir")))) {
      run.forEachCell(
          (sampler, cell, data) -> {
            Reply loaded = sampler.load(cell, 1, data);
            replies.add(
                loaded.succeeded()
                    ? new PowerCutRound(sampler, cell, 1, data, new KeptImages(data, cell, ""))
                        .measure()
                        .reply()
                    : loaded);
          });
    }
    return replies.get(0).outcome();
  }
}
