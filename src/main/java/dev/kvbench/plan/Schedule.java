package dev.kvbench.plan;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.Iterables;
import dev.kvbench.spec.Cell;
import dev.kvbench.spec.DataShape;
import dev.kvbench.stats.Groups;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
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
   * Within a round, the stores of one chart take turns or run one after another, so that the
   * machine's drift affects them alike.
   */
  public List<Step> steps(int rounds) {
    List<List<List<Cell>>> comparisons = comparisons();
    Random random = new Random(experiment.request().seed());
    List<Step> steps = new ArrayList<>();
    for (int round = 1; round <= rounds; round++) {
      for (List<List<Cell>> compared : comparisons) {
        reorder(compared, round, random);
        Map<Boolean, List<List<Cell>>> takesTurns =
            compared.stream()
                .collect(
                    Collectors.partitioningBy(
                        served -> served.stream().anyMatch(this::takesTurns)));
        List<Cell> together =
            ImmutableList.copyOf(Iterables.concat(requireNonNull(takesTurns.get(true))));
        if (!together.isEmpty()) {
          steps.add(new Step(round, together));
        }
        for (List<Cell> served : requireNonNull(takesTurns.get(false))) {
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

  /**
   * Orders rivals for a round or a turn, counted from 1. Every second order is the last one
   * reversed (ABBA), which cancels a steady drift. The others are shuffled, so that no store always
   * follows the same one.
   */
  public static void reorder(List<?> rivals, int count, Random random) {
    if (count % 2 == 0) {
      Collections.reverse(rivals);
    } else {
      Collections.shuffle(rivals, random);
    }
  }

  /** The measured cells that are compared with each other, and so get equally many rounds. */
  List<List<Cell>> rivals() {
    return comparisons().stream()
        .flatMap(
            compared ->
                Groups.of(ImmutableList.copyOf(Iterables.concat(compared)), Cell::operation)
                    .stream())
        .toList();
  }

  /** Workers that are alive together would share a memory cap, so capped cells run alone. */
  private boolean takesTurns(Cell cell) {
    return experiment.capOf(cell) == 0 && !experiment.turnsOf(cell).isEmpty();
  }

  /** The groups of stores that run one after another. Studies that share a cell form one group. */
  private List<List<List<Cell>>> comparisons() {
    Set<GroupKey> joined =
        experiment.supported().stream()
            .filter(sharing::involves)
            .map(cell -> GroupKey.of(cell.study(), cell))
            .collect(Collectors.toSet());
    List<Cell> measured =
        experiment.supported().stream().filter(cell -> !sharing.copied().contains(cell)).toList();
    return Groups.of(
        Groups.of(measured, Cell::dataSetKey),
        served -> {
          GroupKey own = GroupKey.of(served.get(0).study(), served.get(0));
          return joined.contains(own) ? GroupKey.of("", served.get(0)) : own;
        });
  }

  /**
   * What the cells that are measured close together have in common. Joined studies have no name
   * here.
   */
  private record GroupKey(String study, DataShape data, Object work) {
    static GroupKey of(String study, Cell cell) {
      return new GroupKey(study, cell.data(), cell.workload().scheduleKey());
    }
  }
}
