package dev.kvbench.cli;

import dev.kvbench.report.ReportFiles;
import dev.kvbench.result.Results;
import dev.kvbench.run.Launch;
import dev.kvbench.run.process.Setup;
import dev.kvbench.run.process.WorkerProgram;
import dev.kvbench.text.Durations;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The flags that say where and how a run is carried out. */
final class SetupFlags {
  @Option(
      names = "--out",
      paramLabel = "DIR",
      description = "A new or empty folder. Default: a new one under results/.")
  @Nullable Path out;

  @Mixin WorkerFlags workers = new WorkerFlags();

  @Option(
      names = "--cgroup",
      paramLabel = "DIR",
      description = "A cgroup delegated to you, in which to cap memory. Default: ask systemd-run.")
  @Nullable Path cgroup;

  @Option(
      names = "--timeout",
      paramLabel = "TIME",
      description =
          "When to give up on one measurement, such as 20m. Default: 5m and more, by its size.")
  @Nullable String timeout;

  @Option(
      names = "--resume",
      description =
          "Finish the same command's run and retry what failed, or extend it with more effort.")
  boolean resume;

  @Option(
      names = "--profile",
      description =
          "Save a flame graph of each measurement, from one more round that is not scored.")
  boolean profile;

  @Option(
      names = "--keep-data",
      paramLabel = "DIR",
      description = "Keep each verified data set here, and use it again in later rounds and runs.")
  @Nullable Path keptData;

  @Option(names = "--dry-run", description = "Print the plan and run nothing.")
  boolean dryRun;

  @Option(names = "--verbose", description = "Print every table, and not only the answer.")
  boolean verbose;

  Setup toSetup() {
    return new Setup(
        out,
        workers.scratchParent(keptData),
        cgroup,
        resume,
        timeout == null ? null : Durations.parse("--timeout", timeout),
        profile,
        keptData);
  }

  /** What starts workers; null for a dry run, which has none. */
  @Nullable WorkerProgram program() {
    return dryRun ? null : WorkerFlags.program();
  }

  /** Measures and reports. A dry run only prints the plan, and has no results. */
  Optional<Results> carryOut(Launch launch) throws IOException, InterruptedException {
    launch.resumed().ifPresent(ReportFiles::mustBeReplaceable);
    if (dryRun) {
      System.out.println(launch.describe());
      return Optional.empty();
    }
    return Optional.of(
        launch.run(
            WorkerFlags.program(),
            (results, folder) -> RunCommand.report(results, folder, verbose)));
  }
}
