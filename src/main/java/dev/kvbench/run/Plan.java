package dev.kvbench.run;

import dev.kvbench.model.BadInputException;
import dev.kvbench.model.Cell;
import dev.kvbench.model.Groups;
import dev.kvbench.model.Iterations;
import dev.kvbench.model.Mode;
import dev.kvbench.model.Names;
import dev.kvbench.model.StoreFacts;
import dev.kvbench.study.Study;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.stream.Collectors;

/** The cells of a run, and the order in which they are measured. */
public record Plan(Request request, List<StoreFacts> stores, List<Cell> cells) {

  /** One store's turn in one round: a load, then the cells that it serves, then deletion. */
  record Turn(int round, List<Cell> cells) {
    Cell load() {
      return cells.get(0).load();
    }
  }

  public static Plan of(Request request, List<StoreFacts> available) {
    List<String> ids = available.stream().map(StoreFacts::id).toList();
    List<Cell> cells =
        request.studies().stream()
            .flatMap(study -> study.cells(ids, request.overrides(), request.entries()).stream())
            .toList();
    Set<String> used = cells.stream().map(Cell::store).collect(Collectors.toSet());
    Plan plan =
        new Plan(
            request, available.stream().filter(store -> used.contains(store.id())).toList(), cells);
    if (plan.supported().isEmpty()) {
      String why =
          cells.stream()
              .findFirst()
              .flatMap(plan::whyUnsupported)
              .orElse("no study has such cells");
      throw new BadInputException("nothing to measure: " + why + "; widen --store or --operation");
    }
    return plan;
  }

  public List<Cell> supported() {
    return cells.stream().filter(cell -> whyUnsupported(cell).isEmpty()).toList();
  }

  StoreFacts storeOf(Cell cell) {
    return Names.find("store", cell.store(), stores, StoreFacts::id);
  }

  /** The studies that the flags have left cells in. */
  List<Study> studies() {
    return cells.stream().map(this::studyOf).distinct().toList();
  }

  Study studyOf(Cell cell) {
    return Names.find("study", cell.study(), request.studies(), Study::name);
  }

  Optional<String> whyUnsupported(Cell cell) {
    return storeOf(cell).whyUnsupported(cell.operation(), cell.data());
  }

  /**
   * Within a round, the stores that share a chart run one after another, so that the machine's
   * drift hits them alike, and in a new seeded order, so that none always goes first.
   */
  List<Turn> turns() {
    List<List<Cell>> dataSets = Groups.of(supported(), Cell::load);
    List<List<List<Cell>>> contests =
        Groups.of(dataSets, served -> List.of(served.get(0).study(), served.get(0).data()));
    Random random = new Random(request.seed());
    List<Turn> turns = new ArrayList<>();
    for (int round = 1; round <= request.rounds(); round++) {
      for (List<List<Cell>> rivals : contests) {
        Collections.shuffle(rivals, random);
        for (List<Cell> served : rivals) {
          turns.add(new Turn(round, served));
        }
      }
    }
    if (sharesWorkers()) {
      turns.sort(Comparator.comparingInt(turn -> stores.indexOf(storeOf(turn.load()))));
    }
    return turns;
  }

  Iterations iterationsOf(Cell cell) {
    return studyOf(cell).sizeOnly() ? Iterations.SINGLE_PASS : request.mode().iterations();
  }

  /** A smoketest trades the isolation of one JVM per cell for speed. */
  boolean sharesWorkers() {
    return request.mode() == Mode.SMOKETEST;
  }
}
