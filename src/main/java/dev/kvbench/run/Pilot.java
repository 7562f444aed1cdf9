package dev.kvbench.run;

import com.google.common.base.Stopwatch;
import com.google.common.primitives.Longs;
import dev.kvbench.model.Cell;
import dev.kvbench.model.DataShape;
import dev.kvbench.model.Floor;
import dev.kvbench.model.Iterations;
import dev.kvbench.model.Metric;
import dev.kvbench.model.Operation;
import dev.kvbench.model.Outcome;
import dev.kvbench.study.Catalog;
import dev.kvbench.study.Overrides;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** The pace of each store, from a load, lookups and a scan of a small data set. */
final class Pilot implements Pace {
  private static final Iterations BRIEF = new Iterations(2, 1, 200, 1_000);
  private static final long MOST_ENTRIES = 50_000;
  private static final long MOST_BYTES = 20_000_000;

  /** An entry costs more in a larger store: about 1.4 times as much for ten times the entries. */
  private static final double GROWTH = 0.15;

  /** What a run's longer windows add to a warm-up, in seconds. */
  private static final double LONGER_WINDOWS = 0.7;

  private final Plan plan;
  private final DataShape shape;
  private final Map<String, Double> starts = new HashMap<>();
  private final Map<List<Object>, Double> warmups = new HashMap<>();
  private final Map<List<Object>, Double> passes = new HashMap<>();

  private Pilot(Plan plan) {
    this.plan = plan;
    List<DataShape> bySize =
        plan.supported().stream()
            .map(Cell::data)
            .sorted(Comparator.comparingInt(DataShape::valueSize))
            .toList();
    DataShape typical = bySize.get(bySize.size() / 2);
    long entries = Longs.min(MOST_ENTRIES, typical.entries(), MOST_BYTES / typical.entrySize());
    this.shape =
        new DataShape(
            Math.max(1, entries), Floor.DATA.keys(), typical.valueSize(), typical.order());
  }

  static Pilot fly(Plan plan, Catalog catalog, WorkerProgram program, Path scratchParent)
      throws IOException, InterruptedException {
    Pilot pilot = new Pilot(plan);
    Overrides work =
        Overrides.of(
            plan.supported().stream().map(pilot::storeOf).distinct().toList(),
            Floor.OPERATIONS,
            List.of(pilot.shape.keys()),
            List.of(pilot.shape.order()),
            List.of(pilot.shape.valueSizes()));
    try (SideRun run = new SideRun(catalog, work, pilot.shape.entries(), program, scratchParent)) {
      run.forEachCell(pilot::measure);
    }
    return pilot;
  }

  @Override
  public double start(Cell cell) {
    return starts.getOrDefault(storeOf(cell), Guess.FAST.start(cell));
  }

  @Override
  public double warmup(Cell cell) {
    return LONGER_WINDOWS + warmups.getOrDefault(keyOf(cell, cell.operation()), 0.0);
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

  private void measure(Jobs jobs, Cell cell, Path data) throws InterruptedException {
    if (cell.operation() != Operation.WRITE && !starts.containsKey(cell.store())) {
      return;
    }
    Stopwatch clock = Stopwatch.createStarted();
    if (jobs.measure(cell, BRIEF, data).outcome() instanceof Outcome.Measured measured) {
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
    return plan.resolved(cell).store();
  }
}
