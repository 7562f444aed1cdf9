package dev.kvbench.plan;

import dev.kvbench.spec.Cell;
import dev.kvbench.spec.DataShape;
import dev.kvbench.spec.Iterations;
import dev.kvbench.spec.Operation;
import dev.kvbench.spec.SpeedModel;
import dev.kvbench.spec.Turn;
import dev.kvbench.text.Durations;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** How long an experiment's jobs take at the least, are likely to take, and may take. */
public record TimeEstimates(Experiment experiment) {
  /** The time that a round of the cell takes by its settings alone. */
  public Duration least(Cell cell) {
    return Durations.ofSeconds(cell.workload().leastSeconds(experiment.iterationsOf(cell)));
  }

  public Duration estimate(List<Step> steps, SpeedModel speeds) {
    double startShare = experiment.sharesWorkers() ? 0.025 : 1;
    double seconds = 0;
    Set<String> started = new HashSet<>();
    for (Step step : steps) {
      if (step.byDataSet().size() > 1) {
        seconds += step.cells().stream().mapToDouble(cell -> addedByTurns(cell, speeds)).sum();
      }
    }
    for (Step step : steps.stream().flatMap(whole -> whole.byDataSet().stream()).toList()) {
      Cell load = step.load();
      if (experiment.sharesWorkers() && started.add(load.store())) {
        seconds += 2 * speeds.start(load);
      }
      if (!step.measuresLoad()) {
        seconds += startShare * speeds.start(load) + speeds.dataSet(step.cells().get(0));
      }
      for (Cell cell : step.cells()) {
        seconds +=
            startShare * speeds.start(cell)
                + cell.workload().likelySeconds(cell, experiment.iterationsOf(cell), speeds);
      }
    }
    return Durations.ofSeconds(seconds);
  }

  /** The seconds that a cell takes beyond what it would alone: re-warming, and a second load. */
  private double addedByTurns(Cell cell, SpeedModel speeds) {
    List<Turn> turns = experiment.turnsOf(cell);
    return cell.operation() == Operation.WRITE
        ? turns.stream()
            .skip(turns.isEmpty() ? 0 : turns.get(0).partsOfALoad())
            .mapToDouble(
                turn -> Math.max(turn.millis() / 1e3, speeds.load(cell) / turn.partsOfALoad()))
            .sum()
        : turns.stream().mapToLong(Turn::rewarmMillis).sum() / 1e3;
  }

  /**
   * Generous, since it only has to end a hang: five minutes, twice the time asked for, 0.1 ms for
   * each entry that may be added, and for each pass 1 ms an entry and 1 s per 10 MB.
   */
  public Duration timeout(Cell cell, Iterations iterations) {
    DataShape data = cell.data();
    DataShape work =
        data.withEntries(Math.min(cell.footprint().operations(), data.keys().capacity()));
    Duration pass = Duration.ofMillis(work.entries()).plusSeconds(work.flatBytes() / 10_000_000);
    return Duration.ofMinutes(5)
        .plus(cell.footprint().extraTimeout())
        .plusMillis(cell.footprint().addedEntries() / 10)
        .plus(least(cell).multipliedBy(2))
        .plusMillis(iterations.warmupCapMillis())
        .plus(pass.multipliedBy(iterations.warmup() + iterations.measured() + 2L));
  }
}
