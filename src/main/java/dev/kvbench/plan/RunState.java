package dev.kvbench.plan;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Maps;
import dev.kvbench.model.Versions;
import dev.kvbench.result.CellResult;
import dev.kvbench.result.Conditions;
import dev.kvbench.result.Environment;
import dev.kvbench.result.Floor;
import dev.kvbench.result.Journal;
import dev.kvbench.result.Outcome;
import dev.kvbench.result.Results;
import dev.kvbench.result.RunFacts;
import dev.kvbench.result.Sample;
import dev.kvbench.result.StudyFacts;
import dev.kvbench.result.VersionSeries;
import dev.kvbench.result.Warning;
import dev.kvbench.spec.Cell;
import dev.kvbench.spec.Effort;
import dev.kvbench.spec.Metric;
import dev.kvbench.spec.Procedure;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The samples so far. The work that is left follows from them, in a new run and a resumed one. */
public final class RunState {
  private static final Warning RESUMED =
      new Warning(
          "This run was stopped and resumed, so within one round some stores were measured well after their rivals.");

  /**
   * Data of up to one in this many parts of the memory fits there with its overhead and a cache.
   */
  private static final int WARM_SHARE = 8;

  private final Experiment experiment;
  private final List<CellResult> cells = new ArrayList<>();
  private final Map<Cell, Integer> places = new HashMap<>();
  private final Set<Warning> warnings = new LinkedHashSet<>();
  private final List<StudyFacts> studies;
  private final Schedule schedule;

  /** The last round of each cell that needs fewer than the run has. */
  private final Map<Cell, Integer> lastRounds = new HashMap<>();

  private Effort effort;
  private int rounds;
  private boolean extended;
  private List<Floor> floor = List.of();
  private List<VersionSeries> versions;
  private Map<String, String> inputs = Map.of();
  private Environment environment;
  private String startedAt = Instant.now().truncatedTo(ChronoUnit.SECONDS).toString();

  public RunState(Experiment experiment, Environment environment) {
    this.experiment = experiment;
    this.studies = experiment.studies();
    this.schedule = new Schedule(experiment);
    this.rounds = experiment.request().rounds();
    this.environment = environment;
    this.versions = VersionOrder.in(experiment);
    this.effort = experiment.request().effort();
    for (Cell cell : experiment.cells()) {
      places.put(cell, cells.size());
      cells.add(
          new CellResult(
              cell,
              null,
              experiment
                  .whyUnsupported(cell)
                  .map(why -> new Sample(1, new Outcome.Unsupported(why)))
                  .stream()
                  .toList()));
    }
  }

  /**
   * Takes over a saved run of the same cells. Those that failed go on from their last good round.
   */
  public void resume(Results saved) {
    saved.cells().forEach(result -> cells.set(placeOf(result.cell()), result.forRetry()));
    environment = saved.environment();
    startedAt = saved.run().startedAt();
    floor = saved.run().floor();
    versions = saved.run().versions();
    boolean more = experiment.request().extendsRun(saved);
    extended = more || saved.run().extended();
    effort = more ? effort : saved.run().effort();
    warnings.addAll(saved.run().warnings());
    if (saved.isBenchmark()
        && (!saved.complete() || saved.hasFaults())
        && saved.cells().stream().anyMatch(CellResult::ok)) {
      warnings.add(RESUMED);
    }
  }

  /** The digests of the files that its stores read, by name. */
  public Map<String, String> inputs() {
    return inputs;
  }

  public void setInputs(Map<String, String> digests) {
    inputs = digests;
  }

  public void warn(List<Warning> more) {
    warnings.addAll(more);
  }

  public Experiment experiment() {
    return experiment;
  }

  public int rounds() {
    return rounds;
  }

  public void setRounds(int count) {
    rounds = count;
  }

  /**
   * Whether the harness's floor has yet to be measured, for bulk passes that it would matter to.
   */
  public boolean lacksFloor() {
    return floor.isEmpty()
        && experiment.supported().stream()
            .anyMatch(
                cell ->
                    cell.workload()
                            .match(
                                pass -> true, traffic -> false, replay -> false, recovery -> false)
                        && experiment.iterationsOf(cell).untilSteady());
  }

  /** Whether a benchmark of the cell should find all of its files in the page cache. */
  public boolean expectsWarmCache(Cell cell) {
    return experiment.iterationsOf(cell).untilSteady()
        && experiment.capOf(cell) == 0
        && !cell.workload().procedure().records(Procedure.Recording.COLD)
        && cell.data().flatBytes() < environment.memoryBytes() / WARM_SHARE;
  }

  public void setFloor(List<Floor> measured) {
    floor = measured;
  }

  public List<VersionSeries> versions() {
    return versions;
  }

  public void setVersions(List<VersionSeries> checked) {
    versions = checked;
  }

  Schedule schedule() {
    return schedule;
  }

  int mostRoundsOf(List<Cell> some) {
    return some.stream().mapToInt(cell -> resultOf(cell).samples().size()).max().orElse(0);
  }

  void limitRounds(List<Cell> some, int last) {
    some.forEach(cell -> lastRounds.put(cell, last));
  }

  Effort effort() {
    return effort;
  }

  void setEffort(Effort spent) {
    effort = spent;
  }

  boolean hasFigures() {
    return cells.stream().anyMatch(CellResult::ok);
  }

  /** Gives the sample to each cell that shares it, and returns the entries for the journal. */
  public List<Journal.Entry> add(Cell cell, int round, Outcome outcome, @Nullable Conditions seen) {
    return applyToAll(cell, served -> entryOf(served, round, outcome, seen));
  }

  public List<Journal.Entry> addProfile(Cell cell, String path) {
    return applyToAll(cell, served -> new Journal.Entry(placeOf(served), null, null, path));
  }

  private List<Journal.Entry> applyToAll(Cell cell, Function<Cell, Journal.Entry> entryOf) {
    List<Journal.Entry> entries = schedule.sharing().servedBy(cell).stream().map(entryOf).toList();
    entries.forEach(entry -> entry.applyTo(cells));
    return entries;
  }

  private Journal.Entry entryOf(Cell cell, int round, Outcome outcome, @Nullable Conditions seen) {
    if (outcome instanceof Outcome.Measured measured && experiment.studyOf(cell).sizeOnly()) {
      // A study of sizes has no warm-up, so its times are noise and are not kept.
      outcome =
          new Outcome.Measured(
                  Maps.filterKeys(measured.iterations(), metric -> metric == Metric.DISK),
                  measured.figures())
              .with(measured.breakdown());
    }

    if (seen != null && !seen.params().isEmpty() && !experiment.resolved(cell).equals(cell)) {
      // Without this, jmh.json could not tell a variant from its store.
      seen = seen.withParam("variant", cell.store());
    }
    return new Journal.Entry(placeOf(cell), new Sample(round, outcome), seen, "");
  }

  /**
   * The cells of a step that still lack its round. A cell that has failed gets no further rounds
   * until the run is resumed.
   */
  public List<Cell> due(Step step) {
    return step.cells().stream()
        .filter(
            cell ->
                resultOf(cell).problem().isEmpty()
                    && resultOf(cell).samples().size() < step.round()
                    && step.round() <= lastRounds.getOrDefault(cell, Integer.MAX_VALUE))
        .toList();
  }

  /** The steps that are left, each with only the cells that are due. */
  public List<Step> stepsLeft() {
    return narrowed(schedule.steps(rounds), this::due);
  }

  /** A round of the cells that have figures and no profile. */
  public List<Step> stepsToProfile() {
    return narrowed(
        schedule.steps(1).stream().flatMap(step -> step.byDataSet().stream()).toList(),
        step ->
            step.cells().stream()
                .filter(cell -> resultOf(cell).ok() && resultOf(cell).profile().isEmpty())
                // The work of a power cut is on kvbench's own file system.
                .filter(cell -> !cell.cutsPower())
                .toList());
  }

  public Results results() {
    Request request = experiment.request();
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
            experiment.questions(),
            effort,
            versions,
            request.strict(),
            true,
            extended,
            inputs,
            experiment.excluded()),
        environment,
        experiment.stores(),
        studies,
        List.copyOf(cells),
        List.of());
  }

  private CellResult resultOf(Cell cell) {
    return cells.get(placeOf(cell));
  }

  private int placeOf(Cell cell) {
    return requireNonNull(places.get(cell));
  }

  private static List<Step> narrowed(List<Step> steps, Function<Step, List<Cell>> kept) {
    return steps.stream()
        .map(step -> new Step(step.round(), kept.apply(step)))
        .filter(step -> !step.cells().isEmpty())
        .toList();
  }
}
