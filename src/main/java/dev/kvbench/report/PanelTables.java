package dev.kvbench.report;

import static dev.kvbench.report.Table.number;
import static dev.kvbench.report.Table.text;
import static java.util.Objects.requireNonNull;

import dev.kvbench.result.CellResult;
import dev.kvbench.spec.Cell;
import dev.kvbench.spec.Metric;
import dev.kvbench.spec.Operation;
import dev.kvbench.stats.Comparison;
import dev.kvbench.stats.Estimate;
import dev.kvbench.stats.Groups;
import dev.kvbench.text.Counts;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/** The tables of one panel. A cell without figures shows its status wherever one would stand. */
public record PanelTables(Panel panel) {

  /** Stores by operations, as time per entry, and their size. */
  public Table overview() {
    List<Operation> operations = panel.operations();
    boolean wrote = operations.contains(Operation.WRITE);
    List<Table.Column> columns = new ArrayList<>(List.of(text("Store")));
    operations.forEach(operation -> columns.add(number(operation.toString())));
    if (wrote) {
      columns.add(number("disk"));
    }
    List<List<String>> rows = new ArrayList<>();
    for (List<CellResult> ofStore : Groups.of(panel.cells(), result -> result.cell().load())) {
      Cell cell = ofStore.get(0).cell();
      List<String> row = new ArrayList<>(List.of(panel.labelOf(ofStore.get(0))));
      for (Operation operation : operations) {
        row.add(
            Formats.figure(
                panel.find(cell.store(), cell.labels(), operation),
                result -> Formats.timeWithMargin(result.totalTime().estimate())));
      }
      if (wrote) {
        row.add(
            Formats.figure(
                panel.find(cell.store(), cell.labels(), Operation.WRITE),
                result -> Formats.bytes(result.diskBytes())));
      }
      rows.add(row);
    }
    return new Table(columns, rows);
  }

  /** Each store's size against the bare keys and values. Empty if nothing was written. */
  public Optional<Table> storage() {
    List<CellResult> writes = new ArrayList<>(panel.cellsOf(Operation.WRITE));
    writes.sort(
        Comparator.comparingDouble(write -> write.ok() ? write.diskBytes() : Double.MAX_VALUE));
    List<List<String>> rows = new ArrayList<>();
    rows.add(List.of("Flat Array", Counts.format(panel.data().flatBytes()), Formats.percent(0)));
    for (CellResult write : writes) {
      rows.add(
          List.of(
              panel.labelOf(write),
              Formats.figure(
                  Optional.of(write), result -> Counts.format(Math.round(result.diskBytes()))),
              write.ok() ? Formats.percent(write.diskOverFlat() - 1) : ""));
    }
    return writes.isEmpty()
        ? Optional.empty()
        : Optional.of(
            new Table(
                List.of(text("Implementation"), number("Bytes"), number("Overhead %")), rows));
  }

  /** How each write divides into its two parts, and its batch size. */
  public Optional<Table> writes() {
    List<List<String>> rows =
        panel.cellsOf(Operation.WRITE).stream()
            .filter(CellResult::ok)
            .map(
                write ->
                    List.of(
                        panel.labelOf(write),
                        Formats.timeWithMargin(write.rounds(Metric.TIME).estimate()),
                        Formats.timeWithMargin(write.rounds(Metric.SETTLE).estimate()),
                        Counts.format(requireNonNull(write.conditions()).batchSize())))
            .toList();
    List<Table.Column> columns =
        List.of(
            text("Store"),
            number("Puts and commits"),
            number("Settle"),
            number("Entries per commit"));
    return rows.isEmpty() ? Optional.empty() : Optional.of(new Table(columns, rows));
  }

  /** Each row of each chart against the one with the lowest mean. Empty for a smoketest. */
  public Optional<Table> comparisons() {
    List<List<String>> rows = new ArrayList<>();
    for (List<CellResult> compared : panel.comparisons()) {
      Standings standings = Standings.of(panel.results(), compared, panel::labelOf);
      for (Standings.Rival rival : standings.rivals()) {
        Estimate time = rival.time().estimate();
        List<String> row =
            new ArrayList<>(
                List.of(
                    compared.get(0).cell().operation().toString(),
                    rival.name(),
                    Formats.time(time.value()),
                    Formats.interval(time, Formats::time)));
        row.addAll(
            rival.equals(standings.leader())
                ? List.of("", "", "lowest mean")
                : inWords(standings.against(rival)));
        rows.add(row);
      }
    }
    List<Table.Column> columns =
        List.of(
            text("Operation"),
            text("Store"),
            number("Per entry"),
            number("95% interval"),
            number("Ratio"),
            number("Ratio's interval"),
            text("Verdict"));
    return panel.ranks() && !rows.isEmpty()
        ? Optional.of(new Table(columns, rows))
        : Optional.empty();
  }

  public Optional<Table> costs() {
    CostTable costs = new CostTable();
    panel.comparisons().stream()
        .flatMap(List::stream)
        .forEach(
            result ->
                costs.add(panel.labelOf(result), result.cell().operation().toString(), result));
    return costs.table();
  }

  private static List<String> inWords(Comparison comparison) {
    String verdict =
        switch (comparison.verdict()) {
          case SLOWER -> "slower";
          case FASTER -> "faster";
          case EQUIVALENT -> "equivalent within 5%";
          case INCONCLUSIVE -> "inconclusive";
        };
    return List.of(
        Formats.ratio(comparison.ratio().value()),
        Formats.interval(comparison.ratio(), Formats::ratio),
        verdict);
  }
}
