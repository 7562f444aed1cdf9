package dev.kvbench.cli;

import dev.kvbench.answer.Analyses;
import dev.kvbench.run.MergedFolder;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "merge",
    description =
        "Joins the shards of a run, runs of different studies, or the rounds of equal runs.")
final class MergeCommand implements Callable<Integer> {
  @Parameters(
      arity = "1..*",
      paramLabel = "RUN_DIR",
      description = "Folders that hold results.json.")
  List<Path> runs = new ArrayList<>();

  @Option(
      names = "--out",
      required = true,
      paramLabel = "DIR",
      description = "A new or empty folder.")
  Path out = Path.of("");

  @Option(
      names = "--allow-missing",
      description = "Go on without a shard that is missing, and say so in the report.")
  boolean allowMissing;

  @Option(names = "--verbose", description = "Print every table, and not only the answer.")
  boolean verbose;

  @Override
  public Integer call() throws IOException {
    return Analyses.exitCode(
        MergedFolder.write(
            runs,
            out,
            allowMissing,
            (results, folder) -> RunCommand.report(results, folder, verbose)));
  }
}
