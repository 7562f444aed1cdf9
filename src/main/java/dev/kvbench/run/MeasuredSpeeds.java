package dev.kvbench.run;

import com.google.common.base.Stopwatch;
import com.google.common.primitives.Longs;
import dev.kvbench.plan.BudgetFitter;
import dev.kvbench.plan.Experiment;
import dev.kvbench.plan.Request;
import dev.kvbench.result.Floor;
import dev.kvbench.result.Outcome;
import dev.kvbench.run.data.KeptNames;
import dev.kvbench.run.process.Setup;
import dev.kvbench.run.process.WorkerProgram;
import dev.kvbench.spec.Cell;
import dev.kvbench.spec.DataShape;
import dev.kvbench.spec.Effort.Budget;
import dev.kvbench.spec.Iterations;
import dev.kvbench.spec.Metric;
import dev.kvbench.spec.Operation;
import dev.kvbench.spec.SpeedModel;
import dev.kvbench.study.Catalog;
import dev.kvbench.study.Overrides;
import dev.kvbench.study.Studies;
import dev.kvbench.text.Counts;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** The speed of each store, from a short pilot run: a load, lookups and a scan of a little data. */
public final class MeasuredSpeeds implements SpeedModel {
  private static final Iterations BRIEF = new Iterations(2, 1, 200, 1_000);
  private static final long MOST_ENTRIES = 50_000;
  private static final long MOST_BYTES = 20_000_000;

  /** An entry costs more in a larger store: about 1.4 times as much for ten times the entries. */
  private static final double GROWTH = 0.15;

  /** What a run's longer windows add to a warm-up, in seconds. */
  private static final double LONGER_WINDOWS = 0.7;

  /** The seconds that the floor and the report take. */
  private static final double OUTSIDE_ROUNDS = 5;

  private final Experiment experiment;
  private final KeptNames kept;
  private final DataShape shape;
  private final Map<String, Double> starts = new HashMap<>();
  private final Map<List<Object>, Double> warmups = new HashMap<>();
  private final Map<List<Object>, Double> passes = new HashMap<>();

  private MeasuredSpeeds(Experiment experiment, KeptNames kept) {
    this.kept = kept;
    this.experiment = experiment;
    List<DataShape> bySize =
        experiment.supported().stream()
            .map(Cell::data)
            .sorted(Comparator.comparingInt(DataShape::valueSize))
            .toList();
    DataShape typical = bySize.get(bySize.size() / 2);
    long entries = Longs.min(MOST_ENTRIES, typical.entries(), MOST_BYTES / typical.entrySize());
    this.shape =
        new DataShape(
            Math.max(1, entries),
            Floor.DATA.keys(),
            Math.max(1, typical.valueSize()),
            typical.order());
  }

  /** Runs a pilot, unless no machine could keep the budget. */
  public static SpeedModel of(
      BudgetFitter fitter, Catalog catalog, WorkerProgram program, Setup setup)
      throws IOException, InterruptedException {
    Budget budget = fitter.budget();

    fitter.fit(SpeedModel.Guess.IDEAL, budget.seconds() - uptimeSeconds());
    System.out.println("Running a short pilot for --budget " + budget + ".");
    return byPilot(fitter.experiments().apply(fitter.request()), catalog, program, setup);
  }

  /** What is left of a budget for its rounds. */
  public static double secondsLeft(Budget budget) {
    return budget.seconds() - uptimeSeconds() - OUTSIDE_ROUNDS;
  }

  /** Runs a pilot, and returns the experiment that fits into the rest of the budget. */
  static Experiment fit(BudgetFitter fitter, Catalog catalog, WorkerProgram program, Setup setup)
      throws IOException, InterruptedException {
    SpeedModel speeds = of(fitter, catalog, program, setup);
    Request fitted = fitter.fit(speeds, secondsLeft(fitter.budget()));
    String entries =
        Math.round(100 * fitted.scale())
            + "% of the usual "
            + (fitted.budgetsSeconds() ? "seconds" : "entries");
    String rounds =
        Counts.of(fitted.rounds(), "round")
            + (fitted.effort() instanceof Budget
                ? ", which the clock may revise after each"
                : " to begin with");
    System.out.println(
        "The pilot chose "
            + (fitter.budget().fixedRounds()
                ? entries
                : fitted.entries().fixed() && !fitted.budgetsSeconds()
                    ? rounds
                    : entries + " and " + rounds)
            + ".");
    return fitter.experiments().apply(fitted);
  }

  /** A budget counts from the start of the JVM, as its user does. */
  public static double uptimeSeconds() {
    return ManagementFactory.getRuntimeMXBean().getUptime() / 1e3;
  }

  private static MeasuredSpeeds byPilot(
      Experiment experiment, Catalog catalog, WorkerProgram program, Setup setup)
      throws IOException, InterruptedException {
    MeasuredSpeeds speeds =
        new MeasuredSpeeds(experiment, new KeptNames(setup.keptData(), experiment));
    Overrides work =
        Overrides.of(
            experiment.supported().stream().map(speeds::storeOf).distinct().toList(),
            Floor.OPERATIONS,
            List.of(speeds.shape.keys()),
            List.of(speeds.shape.order()),
            List.of(speeds.shape.valueSizes()));
    try (UnscoredRun run =
        new UnscoredRun(
            catalog, Studies.MAIN, work, speeds.shape.entries(), program, setup.scratchParent())) {
      run.forEachCell(speeds::measure);
    }
    return speeds;
  }

  @Override
  public double start(Cell cell) {
    return starts.getOrDefault(storeOf(cell), Guess.FAST.start(cell));
  }

  @Override
  public double warmup(Cell cell) {
    return LONGER_WINDOWS + warmups.getOrDefault(keyOf(cell, cell.operation()), 0.0);
  }

  /** Copying a kept data set takes about as long as writing its bytes to a fast store. */
  @Override
  public double dataSet(Cell cell) {
    return !kept.isKept(cell)
        ? load(cell.load())
        : cell.workload().changesFiles() ? Guess.FAST.pass(cell, Operation.WRITE, cell.data()) : 0;
  }

  /** A store that failed in the pilot will most likely cost the run little too. */
  @Override
  public double pass(Cell cell, Operation operation, DataShape data) {
    double small =
        passes.getOrDefault(
            keyOf(cell, operation), passes.getOrDefault(keyOf(cell, Operation.READ_KEY), 0.0));
    return small
        * Guess.FAST.pass(cell, operation, data)
        / Guess.FAST.pass(cell, operation, shape)
        * Math.pow(Math.max(1, (double) data.entries() / shape.entries()), GROWTH);
  }

  private void measure(Sampler sampler, Cell cell, Path data) throws InterruptedException {
    if (cell.operation() != Operation.WRITE && !starts.containsKey(cell.store())) {
      return;
    }
    Stopwatch clock = Stopwatch.createStarted();
    if (sampler.measure(cell, BRIEF, data).outcome() instanceof Outcome.Measured measured) {
      double warmup = measured.figure(Metric.WARMUP).orElse(0.0) / 1e9;
      double pass =
          Stream.of(Metric.TIME, Metric.SETTLE)
                  .flatMap(metric -> measured.iterations().getOrDefault(metric, List.of()).stream())
                  .mapToDouble(Double::doubleValue)
                  .sum()
              / 1e9;
      double rest =
          clock.elapsed().toMillis() / 1e3 - warmup - Math.max(pass, BRIEF.millis() / 1e3);
      // Only the first job of a store starts a JVM.
      starts.putIfAbsent(cell.store(), Math.max(0, rest));
      warmups.put(List.of(cell.store(), cell.operation()), warmup);
      passes.put(List.of(cell.store(), cell.operation()), pass);
    }
  }

  private List<Object> keyOf(Cell cell, Operation operation) {
    Operation nearest =
        operation.scans()
            ? Operation.READ_SEQ
            : operation == Operation.WRITE ? operation : Operation.READ_KEY;
    return List.of(storeOf(cell), nearest);
  }

  private String storeOf(Cell cell) {
    return experiment.resolved(cell).store();
  }
}
