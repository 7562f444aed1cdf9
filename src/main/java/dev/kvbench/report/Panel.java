package dev.kvbench.report;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Maps;
import com.google.common.collect.Sets;
import dev.kvbench.model.StoreFacts;
import dev.kvbench.result.CellResult;
import dev.kvbench.result.Conditions;
import dev.kvbench.result.Results;
import dev.kvbench.result.Rivals;
import dev.kvbench.spec.Cell;
import dev.kvbench.spec.DataShape;
import dev.kvbench.spec.Operation;
import dev.kvbench.text.Counts;
import dev.kvbench.text.OptionsText;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The cells of one study that share their data and vary the same options. Where no option varies it
 * compares stores; else it compares each store with itself.
 */
public record Panel(Results results, List<CellResult> cells) {
  public String title() {
    return data()
        + (fixed().isEmpty() ? "" : ", " + OptionsText.of(fixed()))
        + (comparesStores() ? "" : "; varying " + String.join(", ", options()));
  }

  public boolean comparesStores() {
    return options().isEmpty();
  }

  public DataShape data() {
    return cells.get(0).cell().data();
  }

  public List<Chart> charts() {
    return Charts.ofTimes(this);
  }

  public List<Finding> findings() {
    return Findings.of(this);
  }

  public PanelTables tables() {
    return new PanelTables(this);
  }

  /** What a reader must know to trust the comparison. */
  public List<String> notes() {
    return Stream.concat(
            Stream.of(
                    CacheNote.of(results, cells),
                    durabilityNote(),
                    // A panel that varies options may be turning syncs on.
                    comparesStores() ? new FairnessNotes(results).corruptionRisk(cells) : "",
                    new FairnessNotes(results).touchedValues(cells),
                    new TimingNotes(results).on(cells),
                    new Bridges(results).noteOn(cells),
                    new Machines(results).of(cells))
                .filter(note -> !note.isEmpty()),
            pageStepNotes())
        .toList();
  }

  boolean ranks() {
    return results.ranks();
  }

  /** The names of the options that vary. */
  Set<String> options() {
    Function<Cell, Map<String, String>> labels = Rivals.labelsAmong(cells);
    return Sets.difference(
        cells.stream()
            .flatMap(result -> labels.apply(result.cell()).keySet().stream())
            .collect(Collectors.toCollection(TreeSet::new)),
        fixed().keySet());
  }

  /** The options that all its cells share. */
  Map<String, String> fixed() {
    return Maps.filterEntries(
        cells.get(0).cell().labels(),
        option ->
            cells.stream().allMatch(result -> result.cell().labels().entrySet().contains(option)));
  }

  /** A cell's values of the options that vary, in words. */
  String optionsOf(CellResult result) {
    return Formats.options(Maps.filterKeys(result.cell().labels(), options()::contains));
  }

  List<Operation> operations() {
    return cells.stream().map(result -> result.cell().operation()).distinct().sorted().toList();
  }

  List<StoreFacts> stores() {
    return cells.stream().map(this::storeOf).distinct().toList();
  }

  List<CellResult> cellsOf(Operation operation) {
    return cells.stream().filter(result -> result.cell().operation() == operation).toList();
  }

  Optional<CellResult> find(String store, Map<String, String> options, Operation operation) {
    return cellsOf(operation).stream()
        .filter(
            result -> result.cell().store().equals(store) && result.cell().labels().equals(options))
        .findFirst();
  }

  /** The groups of cells that compete, one for each chart. */
  List<List<CellResult>> comparisons() {
    return Rivals.inPanel(cells);
  }

  /** An operation, after its store where each store has a chart of its own. */
  String nameOf(List<CellResult> compared) {
    CellResult first = compared.get(0);
    return (comparesStores() ? "" : storeOf(first).label() + " ") + first.cell().operation();
  }

  StoreFacts storeOf(CellResult result) {
    return results.store(result.cell().store());
  }

  /** The store, with its options if it has any. */
  String labelOf(CellResult result) {
    Map<String, String> fixed = fixed();
    Map<String, String> own =
        Maps.filterKeys(result.cell().labels(), name -> !fixed.containsKey(name));
    return storeOf(result).label() + (own.isEmpty() ? "" : ", " + Formats.options(own));
  }

  private String durabilityNote() {
    List<String> stronger =
        cells.stream()
            .filter(Scenario::ranStronger)
            .map(
                result ->
                    storeOf(result).label()
                        + " at "
                        + requireNonNull(result.conditions()).durability())
            .distinct()
            .toList();
    return stronger.isEmpty()
        ? ""
        : "Lacking the level asked for, some ran at the next stronger one: "
            + Formats.list(stronger)
            + ".";
  }

  /** "Just past" is within 2%: little enough that a user could trim it. */
  private Stream<String> pageStepNotes() {
    int size = data().valueSize();
    Map<Integer, Set<String>> storesByStep = new TreeMap<>();
    for (CellResult result : cells) {
      Conditions given = result.conditions();
      if (given != null && data().uniform() && given.pageStep() >= 0.98 * size) {
        storesByStep
            .computeIfAbsent(given.pageStep(), step -> new LinkedHashSet<>())
            .add(storeOf(result).label() + " (" + given.engine() + ")");
      }
    }
    return storesByStep.entrySet().stream()
        .map(
            step ->
                "%s B lies just past a page step of %s: values of up to %s B take less room there."
                    .formatted(
                        Counts.format(size),
                        Formats.list(step.getValue()),
                        Counts.format(step.getKey() - 1L)));
  }
}
