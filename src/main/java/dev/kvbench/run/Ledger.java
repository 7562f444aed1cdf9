package dev.kvbench.run;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Maps;
import dev.kvbench.model.Cell;
import dev.kvbench.model.Conditions;
import dev.kvbench.model.Environment;
import dev.kvbench.model.Floor;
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
import java.util.function.Function;

/** The samples so far, and so also the work that is left. */
final class Ledger {
  private static final String RESUMED =
      "This run was stopped and resumed, so within one round some stores were measured well after their rivals.";

  private final Plan plan;
  private final Map<Cell, CellResult> cells = new LinkedHashMap<>();
  private final Set<String> warnings = new LinkedHashSet<>();
  private final List<StudyFacts> studies;
  private final Schedule schedule;
  private int rounds;
  private List<Floor> floor = List.of();
  private Environment environment;
  private String startedAt = Instant.now().truncatedTo(ChronoUnit.SECONDS).toString();

  Ledger(Plan plan, Environment environment) {
    this.plan = plan;
    this.studies = plan.studies();
    this.schedule = new Schedule(plan);
    this.rounds = plan.request().rounds();
    this.environment = environment;
    for (Cell cell : plan.cells()) {
      cells.put(cell, new CellResult(cell, null, List.of()));
      plan.whyUnsupported(cell).ifPresent(why -> add(cell, 1, Reply.unsupported(why)));
    }
  }

  /**
   * Takes over a saved run of the same cells. Those that failed go on from their last good round.
   */
  void resume(Results saved) {
    saved.cells().forEach(result -> cells.put(result.cell(), result.forRetry()));
    environment = saved.environment();
    startedAt = saved.run().startedAt();
    floor = saved.run().floor();
    warnings.addAll(saved.run().warnings());
    if (saved.ranks()
        && (!saved.complete() || saved.hasFaults())
        && saved.cells().stream().anyMatch(CellResult::ok)) {
      warnings.add(RESUMED);
    }
  }

  void warn(List<String> more) {
    warnings.addAll(more);
  }

  int rounds() {
    return rounds;
  }

  void setRounds(int count) {
    rounds = count;
  }

  /**
   * Whether the harness's floor has yet to be measured, for bulk passes that it would matter to.
   */
  boolean lacksFloor() {
    return floor.isEmpty()
        && plan.supported().stream()
            .anyMatch(cell -> cell.traffic() == null && plan.iterationsOf(cell).untilSteady());
  }

  void setFloor(List<Floor> measured) {
    floor = measured;
  }

  void add(Cell cell, int round, Reply reply) {
    schedule.sharing().servedBy(cell).forEach(served -> addOne(served, round, reply));
  }

  void addProfile(Cell cell, String path) {
    schedule
        .sharing()
        .servedBy(cell)
        .forEach(served -> cells.put(served, resultOf(served).withProfile(path)));
  }

  private void addOne(Cell cell, int round, Reply reply) {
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

  /**
   * The cells of a turn that still lack its round. One that has failed gets no further rounds until
   * the run is resumed.
   */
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
    return narrowed(schedule.turns(rounds), this::due);
  }

  /** A round of the cells that have figures and no profile. */
  List<Plan.Turn> turnsToProfile() {
    return narrowed(
        schedule.turns(1),
        turn ->
            turn.cells().stream()
                .filter(cell -> resultOf(cell).ok() && resultOf(cell).profile().isEmpty())
                .toList());
  }

  Results results() {
    Request request = plan.request();
    return new Results(
        Results.FORMAT_VERSION,
        new RunFacts(
            request.mode(),
            rounds,
            request.mode().iterations(),
            request.seed(),
            request.command(),
            startedAt,
            Versions.of("kvbench"),
            Versions.of("jmh"),
            List.copyOf(warnings),
            request.shard(),
            floor,
            request.budget()),
        environment,
        plan.stores(),
        studies,
        List.copyOf(cells.values()),
        List.of());
  }

  private CellResult resultOf(Cell cell) {
    return requireNonNull(cells.get(cell));
  }

  private static List<Plan.Turn> narrowed(
      List<Plan.Turn> turns, Function<Plan.Turn, List<Cell>> kept) {
    return turns.stream()
        .map(turn -> new Plan.Turn(turn.round(), kept.apply(turn)))
        .filter(turn -> !turn.cells().isEmpty())
        .toList();
  }
}
