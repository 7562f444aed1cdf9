package dev.kvbench.report.pages;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.ImmutableMap;
import com.google.common.collect.Maps;
import dev.kvbench.comparison.Rivals;
import dev.kvbench.diagnosis.SizeStep;
import dev.kvbench.report.view.Table;
import dev.kvbench.report.view.TableBuilder;
import dev.kvbench.report.words.CacheNote;
import dev.kvbench.report.words.FairnessNotes;
import dev.kvbench.report.words.Formats;
import dev.kvbench.report.words.PlotNames;
import dev.kvbench.report.words.Words;
import dev.kvbench.result.CellResult;
import dev.kvbench.result.Conditions;
import dev.kvbench.result.Results;
import dev.kvbench.spec.Cell;
import dev.kvbench.spec.DataShape;
import dev.kvbench.spec.Metric;
import dev.kvbench.spec.Operation;
import dev.kvbench.stats.Groups;
import dev.kvbench.text.Counts;
import dev.kvbench.text.OptionsText;
import java.util.ArrayList;
import java.util.Comparator;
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
 * The passes of one study over one data set. Where a setting varies, each store is compared with
 * itself.
 */
record BulkPasses(Results results, List<CellResult> cells) {
  String title() {
    Map<String, String> fixed = fixed();
    Set<String> varied = varied();
    return PlotNames.of(data())
        + (fixed.isEmpty() ? "" : ", " + OptionsText.of(fixed))
        + (varied.isEmpty() ? "" : "; varying " + String.join(", ", varied));
  }

  List<Scenario> scenarios() {
    Set<String> varied = varied();
    Function<CellResult, String> label =
        varied.isEmpty()
            ? labels()
            : result -> Formats.options(Maps.filterKeys(result.cell().labels(), varied::contains));
    return Rivals.inPanel(cells).stream()
        .map(
            rivals ->
                new Scenario(
                    results,
                    PlotNames.of(rivals.cells().get(0).cell().operation())
                        + (varied.isEmpty() ? "" : " in " + results.labelOf(rivals.cells().get(0))),
                    rivals,
                    label))
        .toList();
  }

  /** Stores by operations, as time per entry, and their size. */
  Table times() {
    List<Operation> operations =
        cells.stream().map(result -> result.cell().operation()).distinct().sorted().toList();
    Function<CellResult, String> label = labels();
    TableBuilder<List<CellResult>> table =
        Table.of(Groups.of(cells, result -> result.cell().load()), own -> own.get(0).store())
            .text("Store", own -> label.apply(own.get(0)));
    for (Operation operation : operations) {
      table.number(
          operation.toString(), own -> Formats.figure(find(own, operation), BulkPasses::timeOf));
    }
    if (operations.contains(Operation.WRITE)) {
      table.number("disk", own -> Formats.figure(find(own, Operation.WRITE), BulkPasses::sizeOf));
    }
    return table.build();
  }

  /** Each store's size against the bare keys and values. Empty if nothing was written. */
  Optional<Table> storage() {
    List<CellResult> writes = new ArrayList<>(writes());
    writes.sort(
        Comparator.comparingDouble(
            write -> write.ok() ? write.mean(Metric.DISK) : Double.MAX_VALUE));
    return Table.of(writes, CellResult::store)
        .text("Implementation", labels())
        .number("Bytes", write -> Formats.figure(Optional.of(write), BulkPasses::bytesOf))
        .number("Overhead %", write -> write.ok() ? Formats.percent(write.diskOverFlat() - 1) : "")
        .buildIfAny()
        .map(table -> table.titled("Storage overhead"))
        .map(
            table ->
                table.withFirstRow(
                    "Flat Array", Counts.format(data().flatBytes()), Formats.percent(0)));
  }

  /** How each write divides into its two parts, and its batch size. */
  Optional<Table> partsOfWrites() {
    return Table.of(writes().stream().filter(CellResult::ok).toList(), CellResult::store)
        .text("Store", labels())
        .number(
            "Puts and commits",
            write -> Formats.timeWithMargin(write.timeBeforeSettling().estimate()))
        .number(
            "Deferred work",
            write -> Formats.timeWithMargin(write.rounds(Metric.SETTLE).estimate()))
        .number(
            "Entries per commit",
            write -> Counts.format(requireNonNull(write.conditions()).batchSize()))
        .buildIfAny()
        .map(table -> table.titled("The two parts of a write, per entry"));
  }

  /** What a reader must know to trust the comparison. */
  List<String> notes() {
    // Where options vary, they may be turning syncs on.
    String risk = varied().isEmpty() ? new FairnessNotes(results).crashRisks(cells) : "";
    return Stream.concat(
            Stream.of(CacheNote.of(results, cells), durabilityNote(), risk), pageStepNotes())
        .toList();
  }

  /** The options that all its cells share. */
  Map<String, String> fixed() {
    return ImmutableMap.copyOf(
        Maps.filterEntries(
            cells.get(0).cell().labels(),
            option ->
                cells.stream()
                    .allMatch(result -> result.cell().labels().entrySet().contains(option))));
  }

  /** The names of the options that vary. */
  Set<String> varied() {
    Function<Cell, Map<String, String>> labels = Rivals.labelsAmong(cells);
    Set<String> names =
        cells.stream()
            .flatMap(result -> labels.apply(result.cell()).keySet().stream())
            .collect(Collectors.toCollection(TreeSet::new));
    names.removeAll(fixed().keySet());
    return names;
  }

  private DataShape data() {
    return cells.get(0).cell().data();
  }

  private List<CellResult> writes() {
    return cells.stream().filter(result -> result.cell().operation() == Operation.WRITE).toList();
  }

  private static Optional<CellResult> find(List<CellResult> own, Operation operation) {
    return own.stream().filter(result -> result.cell().operation() == operation).findFirst();
  }

  /** Names a cell by its store, and by the options that not all cells have. */
  private Function<CellResult, String> labels() {
    Map<String, String> fixed = fixed();
    return result -> {
      Map<String, String> own =
          Maps.filterKeys(result.cell().labels(), name -> !fixed.containsKey(name));
      return results.labelAmong(result, cells) + (own.isEmpty() ? "" : ", " + Formats.options(own));
    };
  }

  private static String timeOf(CellResult pass) {
    return Formats.timeWithMargin(pass.totalTime().estimate());
  }

  private static String sizeOf(CellResult write) {
    return Formats.bytes(write.mean(Metric.DISK));
  }

  private static String bytesOf(CellResult write) {
    return Counts.format(Math.round(write.mean(Metric.DISK)));
  }

  private String durabilityNote() {
    List<String> stronger =
        cells.stream()
            .filter(Scenario::ranStronger)
            .map(
                result ->
                    results.labelOf(result)
                        + " with "
                        + requireNonNull(result.conditions()).durability().inWords())
            .distinct()
            .toList();
    return stronger.isEmpty()
        ? ""
        : "Lacking the level asked for, some ran at the next stronger one: "
            + Words.list(stronger)
            + ".";
  }

  private Stream<String> pageStepNotes() {
    int size = data().valueSize();
    Map<Integer, Set<String>> storesByStep = new TreeMap<>();
    for (CellResult result : cells) {
      if (SizeStep.isJustPastOne(result)) {
        Conditions given = requireNonNull(result.conditions());
        storesByStep
            .computeIfAbsent(given.pageStep(), step -> new LinkedHashSet<>())
            .add(results.labelOf(result) + " (" + given.engine() + ")");
      }
    }
    return storesByStep.entrySet().stream()
        .map(
            step ->
                "%s B lies just past a page step of %s: values of up to %s B take less room there."
                    .formatted(
                        Counts.format(size),
                        Words.list(step.getValue()),
                        Counts.format(step.getKey() - 1L)));
  }
}
