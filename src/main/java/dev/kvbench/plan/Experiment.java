package dev.kvbench.plan;

import dev.kvbench.answer.Analyses;
import dev.kvbench.model.BadInputException;
import dev.kvbench.model.Durability;
import dev.kvbench.model.Limits;
import dev.kvbench.model.Requirement;
import dev.kvbench.model.StoreFacts;
import dev.kvbench.result.StudyFacts;
import dev.kvbench.spec.Cell;
import dev.kvbench.spec.Iterations;
import dev.kvbench.spec.LibraryBuild;
import dev.kvbench.spec.Mode;
import dev.kvbench.spec.Operation;
import dev.kvbench.spec.Question;
import dev.kvbench.spec.Settings;
import dev.kvbench.spec.Shard;
import dev.kvbench.spec.StoreSpec;
import dev.kvbench.spec.Turn;
import dev.kvbench.stats.Groups;
import dev.kvbench.study.Overrides;
import dev.kvbench.study.Sizing;
import dev.kvbench.study.Study;
import dev.kvbench.study.StudyText;
import dev.kvbench.study.UserFiles;
import dev.kvbench.study.Variant;
import dev.kvbench.text.Names;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The cells of a run.
 *
 * @param whole the cells of all its shards
 * @param refusals for each cell that this machine cannot run, the reason
 * @param excluded why {@code --require} left each store out, by its id
 */
public record Experiment(
    Request request,
    List<StoreFacts> stores,
    List<Cell> whole,
    List<Cell> cells,
    Map<Cell, String> refusals,
    Map<String, String> excluded) {

  public static Experiment of(Request request, List<StoreFacts> available, UserFiles files) {
    List<String> ids = available.stream().map(StoreFacts::id).toList();
    Sizing sizing =
        new Sizing(
            request.mode(),
            request.budgetedEntries(),
            Runtime.getRuntime().availableProcessors(),
            files);
    List<Cell> cells = new ArrayList<>();

    for (Study study : request.studies()) {
      cells.addAll(study.cells(ids, sizing, request.budgetedOverrides()));
      if (cells.size() > Limits.CELLS) {
        throw Study.tooManyCells();
      }
    }
    Map<String, String> excluded =
        excludedAmong(storesOf(cells, available, request.variants()), request);
    cells.removeIf(cell -> excluded.containsKey(cell.store()));
    Experiment experiment =
        new Experiment(
            request,
            storesOf(cells, available, request.variants()),
            cells,
            cells,
            Map.of(),
            excluded);
    if (experiment.supported().isEmpty()) {
      String why =
          cells.stream()
              .findFirst()
              .flatMap(experiment::whyUnsupported)
              .orElse("no study has such work");
      throw new BadInputException("nothing to measure: " + why + "; widen --store or --operation");
    }
    // A variant may bring settings that the work does not take.
    cells.forEach(cell -> experiment.resolved(cell).checked());
    Analyses.check(request.question(), cells);
    UnusedFlags.refuseAny(request, cells);
    return experiment.shard();
  }

  /** Refuses requirements that would leave no store, or not the one that all are held against. */
  private static Map<String, String> excludedAmong(List<StoreFacts> stores, Request request) {
    Map<String, String> excluded = new LinkedHashMap<>();
    for (StoreFacts store : stores) {
      Requirement.whyNot(request.overrides().requirements(), store)
          .ifPresent(why -> excluded.put(store.id(), why));
    }
    if (!stores.isEmpty() && excluded.size() == stores.size()) {
      throw new BadInputException(
          "--require leaves out every store: %s; require less, or change --store"
              .formatted(Requirement.inWords(excluded)));
    }
    request
        .question()
        .reference()
        .filter(excluded::containsKey)
        .ifPresent(
            id -> {
              throw new BadInputException(
                  "--require leaves out the baseline %s (%s); require less, or change --baseline"
                      .formatted(id, excluded.get(id)));
            });
    return excluded;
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

  private Experiment shard() {
    List<List<Cell>> panels =
        Groups.of(whole, cell -> Shard.panelOf(cell, studyOf(cell).sizeOnly()));
    List<Cell> own = request.shard().shareOf(panels).stream().flatMap(List::stream).toList();
    return new Experiment(request, stores, whole, own, refusals, excluded);
  }

  public Experiment without(Map<Cell, String> refused) {
    return new Experiment(request, stores, whole, cells, refused, excluded);
  }

  /** The cell as a worker gets it: of a real store, with any variant's options. */
  public Cell resolved(Cell cell) {
    return variantOf(cell).map(variant -> variant.resolve(cell)).orElse(cell);
  }

  private Optional<Variant> variantOf(Cell cell) {
    return studyOf(cell).variants().stream()
        .filter(variant -> variant.id().equals(cell.store()))
        .findFirst();
  }

  /** The store that a cell's worker opens. */
  public StoreSpec storeSpecOf(Cell cell) {
    return resolved(cell)
        .storeSpec()
        .with(
            variantOf(cell).map(Variant::library).orElse(LibraryBuild.SHIPPED),
            request.plugIns(),
            cell.workload().procedure().jvmFlags());
  }

  /** What its cells are asked. The first question leads. */
  List<Question> questions() {
    return Analyses.questionsOf(request.question(), request.mode(), cells);
  }

  public List<Cell> supported() {
    return cells.stream().filter(cell -> whyUnsupported(cell).isEmpty()).toList();
  }

  public StoreFacts storeOf(Cell cell) {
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

  /** The study file that its flags amount to, if they make traffic on generated data. */
  public Optional<String> studyFileOfFlags() {
    return Groups.of(whole, Cell::study).stream()
        .filter(own -> studyOf(own.get(0)).isTrafficOfFlags() && request.tuning().isEmpty())
        .filter(own -> !own.get(0).holdsUsersData())
        .findFirst()
        .map(own -> StudyText.of(studyOf(own.get(0)), own, capOf(own.get(0))));
  }

  /** The command of the cell's study, narrowed to its store and its durability. */
  public String commandOf(Cell cell) {
    Overrides narrowed =
        request.overrides().with(Settings.DURABILITY, cell.workload().durability().toString());
    return CommandText.of(
        request.with(narrowed.withStores(List.of(cell.store()))), studyOf(cell), List.of(cell));
  }

  public Study studyOf(Cell cell) {
    return Names.find("study", cell.study(), request.studies(), Study::name);
  }

  Optional<String> whyUnsupported(Cell cell) {
    return cell.whyUnsupportedBy(storeOf(cell)).or(() -> Optional.ofNullable(refusals.get(cell)));
  }

  /** The bytes that a cell's workers are held to; 0 for no cap. */
  public long capOf(Cell cell) {
    return studyOf(cell).memoryCap(request.overrides());
  }

  public List<Step> steps() {
    return new Schedule(this).steps(request.rounds());
  }

  public Iterations iterationsOf(Cell cell) {
    return studyOf(cell).sizeOnly() ? Iterations.SINGLE_PASS : request.mode().iterations();
  }

  public List<Turn> turnsOf(Cell cell) {
    return cell.workload().turns(iterationsOf(cell), cell.data());
  }

  /**
   * The cell's turns from one sync of its files to the next; none if no turn leaves them unsynced.
   */
  public List<Turn> unsyncedTurnsOf(Cell cell) {
    List<Turn> turns = turnsOf(cell);
    if (turns.isEmpty()
        || !cell.workload().writes()
        || cell.workload().durability() == Durability.COMMIT) {
      return List.of();
    }
    int parts = turns.get(0).partsOfALoad();
    return cell.operation() == Operation.WRITE ? turns.subList(0, parts > 1 ? parts : 0) : turns;
  }

  /** Whether the rivals of each chart can all take turns together, on a usual system. */
  boolean turnsFit() {
    return new Schedule(this)
        .rivals().stream()
            .map(
                rivals ->
                    Turn.lengthOf(
                        rivals.stream().flatMap(cell -> unsyncedTurnsOf(cell).stream()).toList()))
            .allMatch(length -> length.compareTo(Turn.MOST_UNSYNCED) <= 0);
  }

  /** A smoketest trades the isolation of one JVM per cell for speed. */
  public boolean sharesWorkers() {
    return request.mode() == Mode.SMOKETEST;
  }
}
