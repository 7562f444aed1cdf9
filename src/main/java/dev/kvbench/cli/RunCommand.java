package dev.kvbench.cli;

import dev.kvbench.answer.Analyses;
import dev.kvbench.model.BadInputException;
import dev.kvbench.plan.Request;
import dev.kvbench.report.ReportFiles;
import dev.kvbench.report.RunReport;
import dev.kvbench.report.RunSummary;
import dev.kvbench.report.render.TerminalReport;
import dev.kvbench.report.view.Report;
import dev.kvbench.result.Results;
import dev.kvbench.run.Launch;
import dev.kvbench.run.process.Setup;
import dev.kvbench.spec.Mode;
import dev.kvbench.spec.Settings;
import dev.kvbench.study.Catalog;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Optional;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(
    name = "run",
    sortOptions = false,
    abbreviateSynopsis = true,
    description = "Measures the stores and writes a report.")
final class RunCommand implements Callable<Integer> {
  @Mixin RequestFlags flags = new RequestFlags(Mode.SMOKETEST);

  @Mixin GateFlags gate = new GateFlags();

  @Mixin SetupFlags setupFlags = new SetupFlags();

  @Override
  public Integer call() throws IOException, InterruptedException {
    Catalog catalog = setupFlags.workers.stores.catalog();
    Setup setup = setupFlags.toSetup();

    Request request = flags.toRequest(catalog, gate);
    if (request.strict() && !request.sets(Settings.SLO) && !request.gates()) {
      throw new BadInputException(
          "--strict has no service level or gate to judge; add --slo or --fail-above, or leave it out");
    }
    try (Launch launch = Launch.of(request, catalog, setup, setupFlags.program())) {
      Optional<Results> results = setupFlags.carryOut(launch);
      if (results.isEmpty()
          && request.effort().budget().isPresent()
          && launch.resumed().isEmpty()) {
        System.out.println(
            "A real run first times each store, and then fits these entries and rounds to the budget.");
      }
      return results
          .map(measured -> measured.hasFaults() ? 1 : Analyses.exitCode(measured))
          .orElse(0);
    }
  }

  static void report(Results results, Path folder, boolean verbose) throws IOException {
    Report report = RunReport.of(results);
    Path html = ReportFiles.write(results, report, folder);
    if (verbose) {
      System.out.println(TerminalReport.details(report));
    }
    System.out.println("\n" + new RunSummary(results, report).text(folder));
    System.out.println("Report: " + html);
  }
}
