package dev.kvbench.report;

import static dev.kvbench.report.Table.number;
import static dev.kvbench.report.Table.text;

import com.google.common.collect.Streams;
import dev.kvbench.model.Durability;
import dev.kvbench.model.StoreFacts;
import dev.kvbench.result.CellResult;
import dev.kvbench.result.Conditions;
import dev.kvbench.result.Outcome;
import dev.kvbench.result.Results;
import dev.kvbench.spec.DataShape;
import dev.kvbench.spec.Plot;
import dev.kvbench.stats.Comparison;
import dev.kvbench.stats.Estimate;
import dev.kvbench.stats.Rounds;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Stores by figures, for one shape of data, as ratios to the best of each column. */
public record Scoreboard(
    Results results, DataShape data, List<Column> columns, List<String> notes) {
  /** A cell's colour steps at these ratios. */
  private static final List<Double> HEAT_STEPS = List.of(1.1, 1.5, 2.0, 3.0, 5.0, 10.0);

  /** What a reader can weight. */
  public enum Weight {
    READS,
    MISSES,
    SCANS,
    WRITES,
    DISK,
    TRAFFIC,
    P99,
    CPU;

    public String id() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  /** One figure of cells that compete, at most one for each store. */
  public record Column(String title, Weight weight, Plot plot, List<CellResult> compared) {}

  /**
   * A cell of the board.
   *
   * @param ratio null where the store has no figure; {@code text} then gives the status
   * @param detail the figure itself, or the cause of its absence
   * @param interval of the ratio; null where one round gives none
   * @param heat from 0, the best, upwards; null where nothing may be judged
   */
  public record Score(
      @Nullable Double ratio,
      String text,
      String detail,
      Estimate.@Nullable Interval interval,
      @Nullable Integer heat) {
    public @Nullable Double low() {
      return interval == null ? null : interval.low();
    }

    public @Nullable Double high() {
      return interval == null ? null : interval.high();
    }
  }

  /**
   * A store's line of the board.
   *
   * @param doubt why it fails the filter on lost writes; null if it passes, or nothing was killed
   */
  public record Row(
      String label, int store, boolean bridged, @Nullable String doubt, List<Score> scores) {}

  public List<Row> rows() {
    RecoverySummary recovery = RecoverySummary.of(results, results.started());
    List<Standings> standings =
        columns.stream()
            .map(
                column ->
                    Standings.of(
                        results, column.compared(), rival -> rival.cell().store(), column.plot()))
            .toList();
    return results.stores().stream()
        .filter(store -> columns.stream().anyMatch(column -> find(store, column).isPresent()))
        .map(
            store ->
                new Row(
                    store.label(),
                    results.placeOf(store.id()),
                    store.bridged(),
                    recovery.tested()
                        ? recovery.doubtAbout(store.id(), durabilityOf(store)).orElse(null)
                        : null,
                    Streams.zip(
                            columns.stream(),
                            standings.stream(),
                            (column, own) -> score(store, column, own))
                        .toList()))
        .toList();
  }

  boolean has(Weight weight) {
    return columns.stream().anyMatch(column -> column.weight() == weight);
  }

  Table table() {
    return new Table(
        Stream.concat(
                Stream.of(text("Store")), columns.stream().map(column -> number(column.title())))
            .toList(),
        rows().stream()
            .map(
                row ->
                    Stream.concat(Stream.of(row.label()), row.scores().stream().map(Score::text))
                        .toList())
            .toList());
  }

  /** The weakest level behind its figures: speed bought at one level says nothing of another. */
  private Durability durabilityOf(StoreFacts store) {
    return columns.stream()
        .flatMap(column -> find(store, column).stream())
        .flatMap(result -> Stream.ofNullable(result.conditions()))
        .map(Conditions::durability)
        .min(Comparator.naturalOrder())
        .or(() -> store.durabilityFor(Durability.NONE))
        .orElse(Durability.NONE);
  }

  private static Optional<CellResult> find(StoreFacts store, Column column) {
    return column.compared().stream()
        .filter(result -> result.cell().store().equals(store.id()))
        .findFirst();
  }

  private Score score(StoreFacts store, Column column, Standings standings) {
    Plot plot = column.plot();
    CellResult result = find(store, column).orElse(null);
    if (result == null) {
      return new Score(null, "not run", "", null, null);
    }
    Rounds rounds = result.ranked(plot.slice(), plot.metric()).orElse(null);
    if (rounds == null || (column.weight() != Weight.DISK && !rounds.positive())) {
      return new Score(
          null,
          Formats.absence(result, plot.slice(), plot.metric()),
          result.problem().map(Outcome.Unmeasured::cause).orElse(""),
          null,
          null);
    }
    return column.weight() == Weight.DISK
        ? size(result, column.compared())
        : speed(result, rounds, column, standings);
  }

  private static Score size(CellResult result, List<CellResult> compared) {
    double smallest =
        compared.stream()
            .filter(CellResult::ok)
            .mapToDouble(CellResult::diskBytes)
            .min()
            .orElseThrow();
    // A store that keeps no file counts as one byte, so that ratios stay finite.
    double ratio = Math.max(1, result.diskBytes()) / Math.max(1, smallest);
    return new Score(
        ratio,
        Formats.ratio(ratio),
        Formats.bytes(result.diskBytes()),
        new Estimate.Interval(ratio, ratio),
        heat(ratio));
  }

  private Score speed(CellResult result, Rounds rounds, Column column, Standings standings) {
    Estimate time = rounds.estimate();
    double ratio = time.value() / standings.leader().time().estimate().value();
    boolean judged = results.ranks() && !result.cell().store().equals(standings.leader().name());
    Comparison comparison = standings.against(new Standings.Rival(result.cell().store(), rounds));
    Comparison.Verdict verdict = comparison.verdict();
    // Ahead of the leader in the rounds they share: only a stopped run gives that.
    String mark =
        Formats.mark(
            verdict == Comparison.Verdict.FASTER ? Comparison.Verdict.INCONCLUSIVE : verdict);
    return new Score(
        ratio,
        (judged ? mark : "")
            + Formats.ratio(ratio)
            + (Scenario.ranStronger(result) ? Scenario.STRONGER : ""),
        Formats.timeWithMargin(time)
            + Bridges.costOf(result)
                .filter(cost -> column.plot().equals(Plot.parse("time")))
                .map(cost -> "\n" + cost)
                .orElse(""),
        judged ? comparison.ratio().interval().orElse(null) : new Estimate.Interval(1, 1),
        results.ranks() ? heat(ratio) : null);
  }

  private static int heat(double ratio) {
    return (int) HEAT_STEPS.stream().filter(step -> ratio >= step).count();
  }
}
