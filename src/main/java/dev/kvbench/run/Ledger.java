package dev.kvbench.run;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Maps;
import dev.kvbench.model.Cell;
import dev.kvbench.model.Environment;
import dev.kvbench.model.Metric;
import dev.kvbench.model.Outcome;
import dev.kvbench.model.Reply;
import dev.kvbench.model.RunFacts;
import dev.kvbench.model.Sample;
import dev.kvbench.model.Versions;
import dev.kvbench.result.CellResult;
import dev.kvbench.result.Results;
import dev.kvbench.result.ResultsFile;
import java.io.IOException;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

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
      cells.put(cell, new CellResult(cell, null, List.of()));
      plan.whyUnsupported(cell)
          .ifPresent(why -> add(cell, 1, new Reply(new Outcome.Unsupported(why), null)));
    }
  }

  void add(Cell cell, int round, Reply reply) {
    Outcome outcome = reply.outcome();
    if (outcome instanceof Outcome.Measured measured && plan.studyOf(cell).sizeOnly()) {
      // Its one load had no warm-up, so its time is noise.
      outcome =
          new Outcome.Measured(
              Maps.filterKeys(measured.iterations(), metric -> metric == Metric.DISK),
              measured.figures());
    }
    cells.put(cell, resultOf(cell).with(new Sample(round, outcome), reply.conditions()));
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
        plan.studies().stream().map(plan.request()::factsOf).toList(),
        List.copyOf(cells.values()));
  }

  void save() throws IOException {
    ResultsFile.write(results(), folder.path());
  }

  private CellResult resultOf(Cell cell) {
    return requireNonNull(cells.get(cell));
  }
}
