package dev.kvbench.cli;

import dev.kvbench.report.ReportFiles;
import java.nio.file.Path;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "report",
    description = "Writes a saved run's index.html, report.md and results.csv again.")
final class ReportCommand implements Runnable {
  @Parameters(paramLabel = "RUN_DIR", description = "A folder that holds results.json.")
  Path runFolder = Path.of("");

  @Option(
      names = "--out",
      required = true,
      paramLabel = "DIR",
      description = "Where they go. It may be RUN_DIR.")
  Path out = Path.of("");

  @Override
  public void run() {
    System.out.println("Report: " + ReportFiles.rewrite(runFolder, out));
  }
}
