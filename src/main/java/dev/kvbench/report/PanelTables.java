package dev.kvbench.report;

import static dev.kvbench.report.Table.number;
import static dev.kvbench.report.Table.text;

import dev.kvbench.model.Counts;
import dev.kvbench.model.Metric;
import dev.kvbench.model.Operation;
import dev.kvbench.model.Outcome;
import dev.kvbench.model.StoreFacts;
import dev.kvbench.result.CellResult;
import dev.kvbench.result.Comparison;
import dev.kvbench.result.Estimate;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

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
    for (StoreFacts store : panel.cells().stream().map(panel::storeOf).distinct().toList()) {
      List<String> row = new ArrayList<>(List.of(store.label()));
      for (Operation operation : operations) {
        row.add(
            show(
                store, operation, result -> Formats.timeWithMargin(result.totalTime().estimate())));
      }
      if (wrote) {
        row.add(show(store, Operation.WRITE, result -> Formats.bytes(diskBytes(result))));
      }
      rows.add(row);
    }
    return new Table(columns, rows);
  }

  /** Each store's size against the bare keys and values. Empty if nothing was written. */
  public Optional<Table> storage() {
    List<CellResult> writes = new ArrayList<>(panel.standings(Operation.WRITE));
    writes.sort(
        Comparator.comparingDouble(
            write -> write.problem().isPresent() ? Double.MAX_VALUE : diskBytes(write)));
    long flat = panel.data().flatBytes();
    List<List<String>> rows = new ArrayList<>();
    rows.add(List.of("Flat Array", Counts.format(flat), Formats.percent(0)));
    for (CellResult write : writes) {
      rows.add(
          List.of(
              panel.storeOf(write).label(),
              figure(write, result -> Counts.format(Math.round(diskBytes(result)))),
              write.problem().isPresent() ? "" : Formats.percent(diskBytes(write) / flat - 1)));
    }
    return writes.isEmpty()
        ? Optional.empty()
        : Optional.of(
            new Table(
                List.of(text("Implementation"), number("Bytes"), number("Overhead %")), rows));
  }

  /** How each write divides into its two parts, and what it ran with. */
  public Optional<Table> writes() {
    List<List<String>> rows = new ArrayList<>();
    for (CellResult write : panel.standings(Operation.WRITE)) {
      write.measured().stream()
          .findFirst()
          .map(Outcome.Measured::conditions)
          .ifPresent(
              conditions ->
                  rows.add(
                      List.of(
                          panel.storeOf(write).label(),
                          Formats.timeWithMargin(write.rounds(Metric.TIME).estimate()),
                          Formats.timeWithMargin(write.rounds(Metric.SETTLE).estimate()),
                          Counts.format(conditions.batchSize()),
                          conditions.durability().toString())));
    }
    List<Table.Column> columns =
        List.of(
            text("Store"),
            number("Puts and commits"),
            number("Settle"),
            number("Entries per commit"),
            text("Durability"));
    return rows.isEmpty() ? Optional.empty() : Optional.of(new Table(columns, rows));
  }

  /** Each store against the one with the lowest mean. Empty for a smoketest. */
  public Optional<Table> comparisons() {
    if (!panel.ranks()) {
      return Optional.empty();
    }
    List<List<String>> rows = new ArrayList<>();
    for (Operation operation : panel.operations()) {
      List<CellResult> standings = panel.standings(operation);
      for (CellResult result : standings) {
        List<String> row =
            new ArrayList<>(List.of(operation.toString(), panel.storeOf(result).label()));
        row.addAll(against(result, standings.get(0)));
        rows.add(row);
      }
    }
    return Optional.of(
        new Table(
            List.of(
                text("Operation"),
                text("Store"),
                number("Per entry"),
                number("95% interval"),
                number("Ratio"),
                number("Ratio's interval"),
                text("Verdict")),
            rows));
  }

  /** The cache budget that the panel's stores were given. */
  public Optional<String> cacheNote() {
    return panel.cells().stream()
        .flatMap(result -> result.measured().stream())
        .findFirst()
        .map(Outcome.Measured::conditions)
        .map(
            given ->
                "Warm page cache. A store's own cache may take %s, or %s on the heap."
                    .formatted(
                        Formats.bytes((double) given.cacheBytes()),
                        Formats.bytes((double) given.heapCacheBytes())));
  }

  private List<String> against(CellResult result, CellResult leader) {
    if (result.problem().isPresent()) {
      return List.of(result.problem().get().status(), "", "", "", "");
    }
    Estimate time = result.totalTime().estimate();
    Optional<Comparison> comparison =
        result.equals(leader) ? Optional.empty() : result.totalTime().over(leader.totalTime());
    return List.of(
        Formats.time(time.value()),
        Formats.interval(time, Formats::time),
        comparison.map(it -> Formats.ratio(it.ratio().value())).orElse(""),
        comparison.map(it -> Formats.interval(it.ratio(), Formats::ratio)).orElse(""),
        comparison.map(it -> inWords(it.verdict(), panel.storeOf(leader).label())).orElse(""));
  }

  private static String inWords(Comparison.Verdict verdict, String leader) {
    return switch (verdict) {
      case SLOWER -> leader + " is faster";
      case FASTER -> "faster than " + leader;
      case EQUIVALENT -> "equivalent within 5%";
      case INCONCLUSIVE -> "inconclusive";
    };
  }

  private String show(StoreFacts store, Operation operation, Function<CellResult, String> format) {
    return panel.cells().stream()
        .filter(
            result ->
                result.cell().operation() == operation && result.cell().store().equals(store.id()))
        .findFirst()
        .map(result -> figure(result, format))
        .orElse("not run");
  }

  private static String figure(CellResult result, Function<CellResult, String> format) {
    return result.problem().map(Outcome::status).orElseGet(() -> format.apply(result));
  }

  private static double diskBytes(CellResult write) {
    return write.rounds(Metric.DISK).estimate().value();
  }
}
