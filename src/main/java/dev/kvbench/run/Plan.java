package dev.kvbench.run;

import dev.kvbench.model.BadInputException;
import dev.kvbench.model.Cell;
import dev.kvbench.model.Groups;
import dev.kvbench.model.Iterations;
import dev.kvbench.model.Mode;
import dev.kvbench.model.Names;
import dev.kvbench.model.StoreFacts;
import dev.kvbench.model.Traffic;
import dev.kvbench.study.Sizing;
import dev.kvbench.study.Study;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * The cells of a run, and the order in which they are measured.
 *
 * @param capRefusals for each memory cap that cannot be had, the reason
 */
record Plan(
    Request request, List<StoreFacts> stores, List<Cell> cells, Map<Long, String> capRefusals) {
  /** One store's turn in one round: a load, then the cells that it serves, then deletion. */
  record Turn(int round, List<Cell> cells) {
    /** A bulk write or, for traffic, the cell whose data set is to be prepared. */
    Cell load() {
      Cell first = cells.get(0);
      return first.traffic() == null ? first.load() : first;
    }

    static long samplesIn(List<Turn> turns) {
      return turns.stream().mapToLong(turn -> turn.cells().size()).sum();
    }
  }

  static Plan of(Request request, List<StoreFacts> available) {
    List<String> ids = available.stream().map(StoreFacts::id).toList();
    Sizing sizing =
        new Sizing(request.mode(), request.entries(), Runtime.getRuntime().availableProcessors());
    List<Cell> cells =
        request.studies().stream()
            .flatMap(study -> study.cells(ids, sizing, request.overrides()).stream())
            .toList();
    Set<String> used = cells.stream().map(Cell::store).collect(Collectors.toSet());
    Plan plan =
        new Plan(
            request,
            available.stream().filter(store -> used.contains(store.id())).toList(),
            cells,
            Map.of());
    if (plan.supported().isEmpty()) {
      String why =
          cells.stream()
              .findFirst()
              .flatMap(plan::whyUnsupported)
              .orElse("no study has such cells");
      throw new BadInputException("nothing to measure: " + why + "; widen --store or --operation");
    }
    if (request.overrides().rate() + request.overrides().seconds() > 0
        && cells.stream().allMatch(cell -> cell.traffic() == null)) {
      throw new BadInputException(
          "--rate and --seconds apply to traffic, and these cells are bulk passes; add a study such as --study live");
    }
    if (request.overrides().rate() > 0
        && cells.stream().allMatch(cell -> cell.traffic() == null || cell.recovers())) {
      throw new BadInputException(
          "--rate does not apply to recovery, whose writer never waits; leave it out");
    }
    return plan;
  }

  Plan without(Map<Long, String> refusedCaps) {
    return new Plan(request, stores, cells, refusedCaps);
  }

  List<Cell> supported() {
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
    return storeOf(cell)
        .whyUnsupported(cell)
        .or(() -> Optional.ofNullable(capRefusals.get(capOf(cell))));
  }

  /** The bytes that a cell's workers are held to; 0 for no cap. */
  long capOf(Cell cell) {
    return studyOf(cell).memoryCap(request.overrides());
  }

  /**
   * Within a round, the stores that share a chart run one after another, so that the machine's
   * drift hits them alike, and in a new seeded order, so that none always goes first.
   */
  List<Turn> turns() {
    List<List<Cell>> dataSets = Groups.of(supported(), Plan::dataSetOf);
    List<List<List<Cell>>> contests = Groups.of(dataSets, served -> contestOf(served.get(0)));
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
      turns.sort(
          Comparator.<Turn>comparingInt(turn -> stores.indexOf(storeOf(turn.load())))
              .thenComparingLong(turn -> capOf(turn.load())));
    }
    return turns;
  }

  /** Cells with equal keys share one data set. */
  private static Object dataSetOf(Cell cell) {
    Traffic traffic = cell.traffic();
    if (traffic == null) {
      return cell.load();
    }
    return changesItsFiles(cell) ? cell : List.of(cell.load(), traffic.stage());
  }

  private static Object contestOf(Cell cell) {
    Traffic traffic = cell.traffic();
    List<Object> contest = new ArrayList<>(List.of(cell.study(), cell.data()));
    if (traffic != null) {
      contest.add(changesItsFiles(cell) ? List.of(traffic, cell.threads()) : traffic.stage());
    }
    return contest;
  }

  /** Cold traffic only reads, but it reopens its store hundreds of times. */
  private static boolean changesItsFiles(Cell cell) {
    Traffic traffic = cell.traffic();
    return traffic != null && (traffic.writes() || traffic.cold());
  }

  Iterations iterationsOf(Cell cell) {
    return studyOf(cell).sizeOnly() ? Iterations.SINGLE_PASS : request.mode().iterations();
  }

  /** A smoketest trades the isolation of one JVM per cell for speed. */
  boolean sharesWorkers() {
    return request.mode() == Mode.SMOKETEST;
  }
}
