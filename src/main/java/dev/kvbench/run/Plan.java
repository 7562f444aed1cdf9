package dev.kvbench.run;

import dev.kvbench.model.BadInputException;
import dev.kvbench.model.Cell;
import dev.kvbench.model.CommonOptions;
import dev.kvbench.model.Groups;
import dev.kvbench.model.Iterations;
import dev.kvbench.model.Limits;
import dev.kvbench.model.Mode;
import dev.kvbench.model.Names;
import dev.kvbench.model.Shard;
import dev.kvbench.model.StoreFacts;
import dev.kvbench.model.StudyFacts;
import dev.kvbench.model.TraceFacts;
import dev.kvbench.study.Sizing;
import dev.kvbench.study.Study;
import dev.kvbench.study.Variant;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The cells of a run.
 *
 * @param whole the cells of all its shards
 * @param capRefusals for each memory cap that cannot be had, the reason
 */
record Plan(
    Request request,
    List<StoreFacts> stores,
    List<Cell> whole,
    List<Cell> cells,
    Map<Long, String> capRefusals) {
  /** One store's turn in one round: a load, then the cells that it serves, then deletion. */
  record Turn(int round, List<Cell> cells) {
    /** A bulk write or, for traffic, the cell whose data set is to be prepared. */
    Cell load() {
      Cell first = cells.get(0);
      return first.traffic() == null ? first.load() : first;
    }

    static long samplesIn(Collection<Turn> turns) {
      return turns.stream().mapToLong(turn -> turn.cells().size()).sum();
    }
  }

  /** {@code traces} reads a trace file. */
  static Plan of(Request request, List<StoreFacts> available, Function<Path, TraceFacts> traces) {
    List<String> ids = available.stream().map(StoreFacts::id).toList();
    Sizing sizing =
        new Sizing(
            request.mode(),
            request.budgetedEntries(),
            Runtime.getRuntime().availableProcessors(),
            traces);
    List<Cell> cells = new ArrayList<>();
    for (Study study : request.studies()) {
      cells.addAll(study.cells(ids, sizing, request.overrides()));
      if (cells.size() > Limits.CELLS) {
        throw Limits.tooManyCells();
      }
    }
    Plan plan =
        new Plan(request, storesOf(cells, available, request.variants()), cells, cells, Map.of());
    if (plan.supported().isEmpty()) {
      String why =
          cells.stream()
              .findFirst()
              .flatMap(plan::whyUnsupported)
              .orElse("no study has such cells");
      throw new BadInputException("nothing to measure: " + why + "; widen --store or --operation");
    }
    IdleFlags.refuseAny(request, cells);
    return plan.shard();
  }

  /** Each variant stands after its store. */
  private static List<StoreFacts> storesOf(
      List<Cell> cells, List<StoreFacts> available, List<Variant> variants) {
    Set<String> used = cells.stream().map(Cell::store).collect(Collectors.toSet());
    return available.stream()
        .flatMap(
            store ->
                Stream.concat(
                    Stream.of(store),
                    variants.stream()
                        .filter(variant -> variant.store().equals(store.id()))
                        .map(variant -> variant.factsOver(store))))
        .filter(store -> used.contains(store.id()))
        .toList();
  }

  private Plan shard() {
    List<List<Cell>> panels =
        Groups.of(whole, cell -> Shard.panelOf(cell, studyOf(cell).sizeOnly()));
    List<Cell> own = request.shard().shareOf(panels).stream().flatMap(List::stream).toList();
    return new Plan(request, stores, whole, own, capRefusals);
  }

  Plan without(Map<Long, String> refusedCaps) {
    return new Plan(request, stores, whole, cells, refusedCaps);
  }

  /** The cell as a worker gets it: of a real store, with any variant's options. */
  Cell resolved(Cell cell) {
    return studyOf(cell).variants().stream()
        .filter(variant -> variant.id().equals(cell.store()))
        .findFirst()
        .map(variant -> variant.resolve(cell))
        .orElse(cell);
  }

  /** The JVM flags that its study gives a cell. */
  List<String> jvmFlagsOf(Cell cell) {
    return CommonOptions.jvmFlags(
        resolved(cell).options().getOrDefault(CommonOptions.JVM_FLAGS, ""));
  }

  List<Cell> supported() {
    return cells.stream().filter(cell -> whyUnsupported(cell).isEmpty()).toList();
  }

  StoreFacts storeOf(Cell cell) {
    return Names.find("store", cell.store(), stores, StoreFacts::id);
  }

  /** The studies that the flags have left cells in. */
  List<StudyFacts> studies() {
    Set<String> own = cells.stream().map(Cell::study).collect(Collectors.toSet());
    return Groups.of(whole, Cell::study).stream()
        .filter(alike -> own.contains(alike.get(0).study()))
        .map(alike -> request.factsOf(studyOf(alike.get(0)), alike))
        .toList();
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

  List<Turn> turns() {
    return new Schedule(this).turns(request.rounds());
  }

  Iterations iterationsOf(Cell cell) {
    return studyOf(cell).sizeOnly() ? Iterations.SINGLE_PASS : request.mode().iterations();
  }

  /** A smoketest trades the isolation of one JVM per cell for speed. */
  boolean sharesWorkers() {
    return request.mode() == Mode.SMOKETEST;
  }
}
