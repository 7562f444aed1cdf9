package dev.kvbench.report;

import static dev.kvbench.report.Table.number;
import static dev.kvbench.report.Table.text;

import dev.kvbench.model.Groups;
import dev.kvbench.model.Operation;
import dev.kvbench.model.Outcome;
import dev.kvbench.model.StoreFacts;
import dev.kvbench.result.CellResult;
import dev.kvbench.result.Comparison;
import dev.kvbench.result.Estimate;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Stores by operations and disk, for one shape of data, as ratios to the best of each column. */
public record Scoreboard(Panel panel) {
  /** A cell's colour steps at these ratios. */
  private static final List<Double> HEAT_STEPS = List.of(1.1, 1.5, 2.0, 3.0, 5.0, 10.0);

  /** What a reader can weight. */
  public enum Part {
    READS,
    SCANS,
    WRITES,
    DISK;

    public String id() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  /** The disk column is of the write. */
  public record Column(String title, Operation operation, Part part) {}

  /**
   * A cell of the board.
   *
   * @param ratio null where the store has no figure; {@code text} then gives the status
   * @param detail the figure itself, or the cause of its absence
   * @param heat from 0, the best, upwards; null where nothing may be judged
   */
  public record Score(@Nullable Double ratio, String text, String detail, @Nullable Integer heat) {}

  public record Row(String label, int store, List<Score> scores) {}

  /** One for each choice of keys, order and value size: from the study with most cells for it. */
  static List<Scoreboard> of(List<Section> sections) {
    List<Panel> panels =
        sections.stream()
            .filter(section -> !section.study().sizeOnly())
            .flatMap(section -> section.panels().stream())
            .filter(Panel::comparesStores)
            .toList();
    return Groups.of(
            panels,
            panel -> List.of(panel.data().keys(), panel.data().order(), panel.data().valueSize()))
        .stream()
        .map(
            rivals ->
                new Scoreboard(
                    Collections.max(
                        rivals, Comparator.comparingInt(panel -> panel.cells().size()))))
        .toList();
  }

  public List<Column> columns() {
    List<Column> columns = new ArrayList<>();
    for (Operation operation : panel.operations()) {
      Part part =
          switch (operation) {
            case WRITE -> Part.WRITES;
            case READ_KEY -> Part.READS;
            case READ_SEQ, READ_REV, READ_CRC, READ_XXH64 -> Part.SCANS;
          };
      columns.add(new Column(operation.toString(), operation, part));
    }
    if (panel.operations().contains(Operation.WRITE)) {
      columns.add(new Column("disk", Operation.WRITE, Part.DISK));
    }
    return columns;
  }

  public List<Row> rows() {
    return panel.stores().stream()
        .map(
            store ->
                new Row(
                    store.label(),
                    panel.results().placeOf(store.id()),
                    columns().stream().map(column -> score(store, column)).toList()))
        .toList();
  }

  Table table() {
    return new Table(
        Stream.concat(
                Stream.of(text("Store")), columns().stream().map(column -> number(column.title())))
            .toList(),
        rows().stream()
            .map(
                row ->
                    Stream.concat(Stream.of(row.label()), row.scores().stream().map(Score::text))
                        .toList())
            .toList());
  }

  private Score score(StoreFacts store, Column column) {
    Optional<CellResult> found = panel.find(store.id(), Map.of(), column.operation());
    if (found.filter(CellResult::ok).isEmpty()) {
      return new Score(
          null,
          Formats.figure(found, result -> ""),
          found.flatMap(CellResult::problem).map(Outcome.Unmeasured::cause).orElse(""),
          null);
    }
    List<CellResult> contest = panel.cellsOf(column.operation());
    return column.part() == Part.DISK ? size(found.get(), contest) : speed(found.get(), contest);
  }

  private static Score size(CellResult result, List<CellResult> contest) {
    double smallest =
        contest.stream()
            .filter(CellResult::ok)
            .mapToDouble(CellResult::diskBytes)
            .min()
            .orElseThrow();
    // A store that keeps no file counts as one byte, so that ratios stay finite.
    double ratio = Math.max(1, result.diskBytes()) / Math.max(1, smallest);
    return new Score(ratio, Formats.ratio(ratio), Formats.bytes(result.diskBytes()), heat(ratio));
  }

  private Score speed(CellResult result, List<CellResult> contest) {
    Standings standings = Standings.of(contest, panel::labelOf);
    Estimate time = result.totalTime().estimate();
    double ratio = time.value() / standings.leader().time().estimate().value();
    boolean judged = panel.ranks() && !panel.labelOf(result).equals(standings.leader().name());
    String mark = judged ? markOf(standings.against(result.totalTime()).verdict()) : "";
    return new Score(
        ratio,
        mark + Formats.ratio(ratio),
        Formats.timeWithMargin(time),
        panel.ranks() ? heat(ratio) : null);
  }

  private static String markOf(Comparison.Verdict verdict) {
    return switch (verdict) {
      case SLOWER -> "";
      case EQUIVALENT -> "≈ ";
      case INCONCLUSIVE, FASTER -> "? ";
    };
  }

  private static int heat(double ratio) {
    return (int) HEAT_STEPS.stream().filter(step -> ratio >= step).count();
  }
}
