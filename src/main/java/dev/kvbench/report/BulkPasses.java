package dev.kvbench.report;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.ImmutableMap;
import com.google.common.collect.Maps;
import dev.kvbench.report.view.Table;
import dev.kvbench.result.CellResult;
import dev.kvbench.result.Conditions;
import dev.kvbench.result.Results;
import dev.kvbench.result.Rivals;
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
                    PlotNames.of(rivals.get(0).cell().operation())
                        + (varied.isEmpty() ? "" : " in " + labelOfStore(rivals.get(0))),
                    rivals,
                    label))
        .toList();
  }

  /** Stores by operations, as time per entry, and their size. */
  Table times() {
    List<Operation> operations =
        cells.stream().map(result -> result.cell().operation()).distinct().sorted().toList();
    boolean wrote = operations.contains(Operation.WRITE);
    List<Table.Column> columns = new ArrayList<>(List.of(Table.text("Store")));
    operations.forEach(operation -> columns.add(Table.number(operation.toString())));
    if (wrote) {
      columns.add(Table.number("disk"));
    }
    Function<CellResult, String> label = labels();
    List<Table.Row> rows = new ArrayList<>();
    for (List<CellResult> own : Groups.of(cells, result -> result.cell().load())) {
      List<String> row = new ArrayList<>(List.of(label.apply(own.get(0))));
      operations.forEach(
          operation ->
              row.add(
                  Formats.figure(
                      find(own, operation),
                      result -> Formats.timeWithMargin(result.totalTime().estimate()))));
      if (wrote) {
        row.add(
            Formats.figure(
                find(own, Operation.WRITE), result -> Formats.bytes(result.diskBytes())));
      }
      rows.add(Table.Row.of(own.get(0).cell().store(), row));
    }
    return new Table("", columns, rows);
  }

  /** Each store's size against the bare keys and values. Empty if nothing was written. */
  Optional<Table> storage() {
    List<CellResult> writes = new ArrayList<>(writes());
    writes.sort(
        Comparator.comparingDouble(write -> write.ok() ? write.diskBytes() : Double.MAX_VALUE));
    Function<CellResult, String> label = labels();
    List<Table.Row> rows =
        new ArrayList<>(
            List.of(
                Table.Row.of(
                    "", "Flat Array", Counts.format(data().flatBytes()), Formats.percent(0))));
    for (CellResult write : writes) {
      rows.add(
          Table.Row.of(
              write.cell().store(),
              label.apply(write),
              Formats.figure(
                  Optional.of(write), result -> Counts.format(Math.round(result.diskBytes()))),
              write.ok() ? Formats.percent(write.diskOverFlat() - 1) : ""));
    }
    return writes.isEmpty()
        ? Optional.empty()
        : Optional.of(
            new Table(
                "Storage overhead",
                List.of(
                    Table.text("Implementation"),
                    Table.number("Bytes"),
                    Table.number("Overhead %")),
                rows));
  }

  /** How each write divides into its two parts, and its batch size. */
  Optional<Table> partsOfWrites() {
    Function<CellResult, String> label = labels();
    List<Table.Row> rows =
        writes().stream()
            .filter(CellResult::ok)
            .map(
                write ->
                    Table.Row.of(
                        write.cell().store(),
                        label.apply(write),
                        Formats.timeWithMargin(write.rounds(Metric.TIME).estimate()),
                        Formats.timeWithMargin(write.rounds(Metric.SETTLE).estimate()),
                        Counts.format(requireNonNull(write.conditions()).batchSize())))
            .toList();
    return rows.isEmpty()
        ? Optional.empty()
        : Optional.of(
            new Table(
                "The two parts of a write, per entry",
                List.of(
                    Table.text("Store"),
                    Table.number("Puts and commits"),
                    Table.number("Settle"),
                    Table.number("Entries per commit")),
                rows));
  }

  /** What a reader must know to trust the comparison. */
  List<String> notes() {
    // Where options vary, they may be turning syncs on.
    String risk = varied().isEmpty() ? new FairnessNotes(results).corruptionRisk(cells) : "";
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
      return labelOfStore(result) + (own.isEmpty() ? "" : ", " + Formats.options(own));
    };
  }

  private String labelOfStore(CellResult result) {
    return results.store(result.cell().store()).label();
  }

  private String durabilityNote() {
    List<String> stronger =
        cells.stream()
            .filter(Scenario::ranStronger)
            .map(
                result ->
                    labelOfStore(result)
                        + " at "
                        + requireNonNull(result.conditions()).durability())
            .distinct()
            .toList();
    return stronger.isEmpty()
        ? ""
        : "Lacking the level asked for, some ran at the next stronger one: "
            + Words.list(stronger)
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
            .add(labelOfStore(result) + " (" + given.engine() + ")");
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
