package dev.kvbench.plan;

import dev.kvbench.spec.Cell;
import dev.kvbench.stats.Groups;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.stream.Collectors;

/** The order in which an experiment's cells are measured. */
public final class Schedule {
  private final Experiment experiment;
  private final SharedCells sharing;

  public Schedule(Experiment experiment) {
    this.experiment = experiment;
    this.sharing = SharedCells.of(experiment);
  }

  SharedCells sharing() {
    return sharing;
  }

  /**
   * Within a round, the stores of one chart run one after another, so that the machine's drift
   * affects them alike. Their order is shuffled by the seed, so that none always goes first.
   */
  public List<Step> steps(int rounds) {
    List<List<List<Cell>>> comparisons = comparisons();
    Random random = new Random(experiment.request().seed());
    List<Step> steps = new ArrayList<>();
    for (int round = 1; round <= rounds; round++) {
      for (List<List<Cell>> compared : comparisons) {
        Collections.shuffle(compared, random);
        for (List<Cell> served : compared) {
          steps.add(new Step(round, served));
        }
      }
    }
    if (experiment.sharesWorkers()) {
      steps.sort(
          Comparator.<Step>comparingInt(
                  step -> experiment.stores().indexOf(experiment.storeOf(step.load())))
              .thenComparingLong(step -> experiment.capOf(step.load()))
              .thenComparing(step -> experiment.storeSpecOf(step.load()).jvmFlags().toString()));
    }
    return steps;
  }

  /** The groups of stores that run one after another. Studies that share a cell form one group. */
  private List<List<List<Cell>>> comparisons() {
    Set<Object> joined =
        experiment.supported().stream()
            .filter(sharing::involves)
            .map(cell -> List.of(cell.study(), workOf(cell)))
            .collect(Collectors.toSet());
    List<Cell> measured =
        experiment.supported().stream().filter(cell -> !sharing.copied().contains(cell)).toList();
    return Groups.of(
        Groups.of(measured, cell -> cell.workload().dataSetKey(cell)),
        served -> {
          Object work = workOf(served.get(0));
          Object own = List.of(served.get(0).study(), work);
          return joined.contains(own) ? work : own;
        });
  }

  /** What compared stores have in common, beside their study. */
  private static Object workOf(Cell cell) {
    return List.of(cell.data(), cell.workload().comparisonKey());
  }
}
