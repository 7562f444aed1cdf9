package dev.kvbench.run;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Maps;
import dev.kvbench.model.Cell;
import dev.kvbench.model.Conditions;
import dev.kvbench.model.Environment;
import dev.kvbench.model.Metric;
import dev.kvbench.model.Outcome;
import dev.kvbench.model.Reply;
import dev.kvbench.model.RunFacts;
import dev.kvbench.model.Sample;
import dev.kvbench.model.StudyFacts;
import dev.kvbench.model.Versions;
import dev.kvbench.result.CellResult;
import dev.kvbench.result.Results;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The samples so far, and so also the work that is left. */
final class Ledger {
  private static final String RESUMED =
      "This run was stopped and resumed, so within one round some stores were measured well after their rivals.";

  private final Plan plan;
  private final Map<Cell, CellResult> cells = new LinkedHashMap<>();
  private final Set<String> warnings = new LinkedHashSet<>();
  private final List<StudyFacts> studies;
  private Environment environment;
  private String startedAt = Instant.now().truncatedTo(ChronoUnit.SECONDS).toString();

  Ledger(Plan plan, Environment environment) {
    this.plan = plan;
    this.studies = plan.studies();
    this.environment = environment;
    for (Cell cell : plan.cells()) {
      cells.put(cell, new CellResult(cell, null, List.of()));
      plan.whyUnsupported(cell).ifPresent(why -> add(cell, 1, Reply.unsupported(why)));
    }
  }

  /** Takes over a saved run of the same cells. */
  void resume(Results saved) {
    saved.cells().forEach(result -> cells.put(result.cell(), result));
    environment = saved.environment();
    startedAt = saved.run().startedAt();
    warnings.addAll(saved.run().warnings());
    if (saved.ranks() && !saved.complete() && saved.cells().stream().anyMatch(CellResult::ok)) {
      warnings.add(RESUMED);
    }
  }

  void warn(List<String> more) {
    warnings.addAll(more);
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
    Conditions seen = reply.conditions();
    if (seen != null && !seen.params().isEmpty() && !plan.resolved(cell).equals(cell)) {
      // Else jmh.json could not tell a variant from its store.
      seen = seen.withParam("variant", cell.store());
    }
    cells.put(cell, resultOf(cell).with(new Sample(round, outcome), seen));
  }

  /** The cells of a turn that still lack its round. One that has failed gets no further rounds. */
  List<Cell> due(Plan.Turn turn) {
    return turn.cells().stream()
        .filter(
            cell ->
                resultOf(cell).problem().isEmpty()
                    && resultOf(cell).samples().size() < turn.round())
        .toList();
  }

  /** The turns with something due, each with those cells only. */
  List<Plan.Turn> turnsLeft() {
    return plan.turns().stream()
        .map(turn -> new Plan.Turn(turn.round(), due(turn)))
        .filter(turn -> !turn.cells().isEmpty())
        .toList();
  }

  Results results() {
    Request request = plan.request();
    return new Results(
        Results.FORMAT_VERSION,
        new RunFacts(
            request.mode(),
            request.rounds(),
            request.mode().iterations(),
            request.seed(),
            request.command(),
            startedAt,
            Versions.of("kvbench"),
            Versions.of("jmh"),
            List.copyOf(warnings),
            request.shard()),
        environment,
        plan.stores(),
        studies,
        List.copyOf(cells.values()),
        List.of());
  }

  private CellResult resultOf(Cell cell) {
    return requireNonNull(cells.get(cell));
  }
}
