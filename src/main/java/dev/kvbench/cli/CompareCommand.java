package dev.kvbench.cli;

import dev.kvbench.compare.History;
import dev.kvbench.compare.Snapshot;
import dev.kvbench.model.BadInputException;
import dev.kvbench.question.gate.GateAnswer;
import dev.kvbench.report.ComparisonReport;
import dev.kvbench.report.ReportFiles;
import dev.kvbench.report.render.TerminalReport;
import dev.kvbench.report.view.Report;
import dev.kvbench.run.DefaultFolders;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "compare",
    description = "Says what changed between runs, and whether it is more than noise.")
final class CompareCommand implements Callable<Integer> {
  @Parameters(
      index = "0",
      paramLabel = "BASE",
      description = "A run's folder or results.csv, or a JMH JSON file.")
  Path base = Path.of("");

  @Parameters(
      index = "1..*",
      arity = "1..*",
      paramLabel = "NEW",
      description = "The same. Of several, the last is judged and all are drawn as a trend.")
  List<Path> later = new ArrayList<>();

  @Option(
      names = "--fail-above",
      paramLabel = "P",
      description =
          "Exit 1 if a figure is significantly worse by more than this, such as 5%%, or is no longer measured.")
  @Nullable String failAbove;

  @Option(
      names = "--out",
      paramLabel = "DIR",
      description =
          "Where the report and comparison.json go. Default: a new folder under results/.")
  @Nullable Path out;

  @Option(names = "--strict", description = "Exit 3 if the gate is inconclusive.")
  boolean strict;

  @Override
  public Integer call() {
    if (strict && failAbove == null) {
      throw new BadInputException(
          "--strict has no gate to judge; add --fail-above, or leave it out");
    }
    Optional<Double> percent = Optional.ofNullable(failAbove).map(GateFlags::parsePercent);
    List<Path> all = Stream.concat(Stream.of(base), later.stream()).toList();
    History history = new History(Snapshot.readAll(all, ReportCommand.storeBenchmarks()));
    GateAnswer answer = history.judge(percent);
    Report comparison = ComparisonReport.of(history, answer);
    Path report =
        ReportFiles.write(comparison, answer, out == null ? DefaultFolders.create("compare") : out);
    System.out.println(comparison.subtitle() + "\n" + TerminalReport.render(comparison));
    System.out.println("Report: " + report);
    return answer.exitCode(strict);
  }
}
