package dev.kvbench.cli;

import dev.kvbench.jmh.ForkFlags;
import dev.kvbench.model.StoreFacts;
import dev.kvbench.probe.Scratch;
import dev.kvbench.report.ReportFiles;
import dev.kvbench.report.TextSummary;
import dev.kvbench.result.Results;
import dev.kvbench.run.Caps;
import dev.kvbench.run.Forecast;
import dev.kvbench.run.Plan;
import dev.kvbench.run.Run;
import dev.kvbench.run.RunFolder;
import dev.kvbench.run.WorkerProgram;
import dev.kvbench.store.Providers;
import dev.kvbench.worker.WorkerMain;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    name = "run",
    sortOptions = false,
    abbreviateSynopsis = true,
    description = "Measures the stores and writes a report.")
final class RunCommand implements Callable<Integer> {
  @Mixin RequestFlags flags = new RequestFlags();

  @Option(
      names = "--out",
      paramLabel = "DIR",
      description = "A new or empty folder. Default: a new one under results/.")
  @Nullable Path out;

  @Option(
      names = "--dir",
      paramLabel = "SCRATCH",
      description =
          "Where the stores' files live meanwhile: the disk under test. Default: java.io.tmpdir.")
  Path scratchParent = Path.of(System.getProperty("java.io.tmpdir"));

  @Option(
      names = "--cgroup",
      paramLabel = "DIR",
      description = "A cgroup delegated to you, in which to cap memory. Default: ask systemd-run.")
  @Nullable Path cgroup;

  @Option(names = "--dry-run", description = "Print the plan and run nothing.")
  boolean dryRun;

  @Override
  public Integer call() throws IOException, InterruptedException {
    List<StoreFacts> stores = Providers.facts();
    Plan plan = Plan.of(flags.toRequest(stores), stores);
    if (out != null) {
      RunFolder.mustBeVacant(out);
    }
    try (Caps caps = Caps.of(plan, cgroup)) {
      return run(plan.without(caps.refusals()), caps);
    }
  }

  private int run(Plan plan, Caps caps) throws IOException, InterruptedException {
    Forecast forecast = new Forecast(plan, scratchParent);
    if (dryRun) {
      System.out.println(forecast);
      return 0;
    }

    Results results;
    RunFolder folder;
    try (Scratch scratch =
        Scratch.forRun(scratchParent, "give --dir a folder that you can write to")) {
      folder =
          out == null
              ? RunFolder.claimNew(Path.of("results"), plan.request().mode())
              : RunFolder.claim(out);
      System.out.println(forecast);
      results =
          new Run(plan, workerProgram(), caps, scratch, folder, forecast.warnings()).execute();
    }
    Path report = ReportFiles.write(results, folder.path());
    System.out.println(TextSummary.render(results));
    System.out.println("Report: " + report);
    return results.hasFaults() ? 1 : 0;
  }

  private static WorkerProgram workerProgram() {
    return new WorkerProgram(
        System.getProperty("java.class.path"),
        WorkerMain.class.getName(),
        ForkFlags.HARNESS,
        ForkFlags.compilerHints());
  }
}
