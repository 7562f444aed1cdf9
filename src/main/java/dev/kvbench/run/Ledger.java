package dev.kvbench.run;

import static java.util.Objects.requireNonNull;

import dev.kvbench.model.Cell;
import dev.kvbench.model.Environment;
import dev.kvbench.model.Outcome;
import dev.kvbench.model.RunFacts;
import dev.kvbench.model.Sample;
import dev.kvbench.model.Versions;
import dev.kvbench.result.CellResult;
import dev.kvbench.result.Results;
import dev.kvbench.result.ResultsFile;
import dev.kvbench.study.Study;
import java.io.IOException;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** The samples so far, and their files. */
final class Ledger {
  private final Plan plan;
  private final RunFacts run;
  private final Environment environment;
  private final RunFolder folder;
  private final Map<Cell, CellResult> cells = new LinkedHashMap<>();

  Ledger(Plan plan, Environment environment, List<String> warnings, RunFolder folder) {
    Request request = plan.request();
    this.plan = plan;
    this.environment = environment;
    this.folder = folder;
    this.run =
        new RunFacts(
            request.mode(),
            request.rounds(),
            request.mode().iterations(),
            request.seed(),
            request.command(),
            Instant.now().truncatedTo(ChronoUnit.SECONDS).toString(),
            Versions.of("kvbench"),
            Versions.of("jmh"),
            warnings);
    for (Cell cell : plan.cells()) {
      cells.put(cell, new CellResult(cell, List.of()));
      plan.whyUnsupported(cell)
          .ifPresent(why -> add(cell, new Sample(1, new Outcome.Unsupported(why))));
    }
  }

  void add(Cell cell, Sample sample) {
    cells.put(
        cell,
        new CellResult(
            cell, Stream.concat(resultOf(cell).samples().stream(), Stream.of(sample)).toList()));
  }

  boolean hasProblem(Cell cell) {
    return resultOf(cell).problem().isPresent();
  }

  Results results() {
    return new Results(
        Results.FORMAT_VERSION,
        run,
        environment,
        plan.stores(),
        plan.request().studies().stream().map(Study::facts).toList(),
        List.copyOf(cells.values()));
  }

  void save() throws IOException {
    ResultsFile.write(results(), folder.path());
  }

  private CellResult resultOf(Cell cell) {
    return requireNonNull(cells.get(cell));
  }
}
