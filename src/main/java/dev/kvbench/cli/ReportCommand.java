package dev.kvbench.cli;

import dev.kvbench.imports.StoreBenchmarks;
import dev.kvbench.jmh.Benchmarks;
import dev.kvbench.report.ReportFiles;
import dev.kvbench.store.Providers;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "report",
    description =
        "Writes index.html, report.md and the CSV files for a saved run, or for JMH's files.")
final class ReportCommand implements Runnable {
  @Parameters(
      arity = "1..*",
      paramLabel = "RUN_DIR|JMH_FILE",
      description = "One folder that holds results.json, or any of JMH's JSON and CSV files.")
  List<Path> sources = new ArrayList<>();

  @Option(
      names = "--out",
      required = true,
      paramLabel = "DIR",
      description = "Where they go. It may be RUN_DIR.")
  Path out = Path.of("");

  @Override
  public void run() {
    System.out.println("Report: " + ReportFiles.report(sources, storeBenchmarks(), out));
  }

  static StoreBenchmarks storeBenchmarks() {
    return new StoreBenchmarks(
        Benchmarks.storesByClass(),
        Stream.concat(Providers.facts().stream(), Providers.notBuilt().stream()).toList());
  }
}
