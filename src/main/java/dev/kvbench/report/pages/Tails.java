package dev.kvbench.report.pages;

import dev.kvbench.comparison.Comparison;
import dev.kvbench.diagnosis.Cliff;
import dev.kvbench.diagnosis.SlowCause;
import dev.kvbench.report.view.Claim;
import dev.kvbench.report.view.Table;
import dev.kvbench.report.words.CauseWords;
import dev.kvbench.report.words.Formats;
import dev.kvbench.report.words.PlotNames;
import dev.kvbench.report.words.Words;
import dev.kvbench.result.CellResult;
import dev.kvbench.spec.Metric;
import dev.kvbench.spec.Plot;
import dev.kvbench.spec.Slice;
import dev.kvbench.stats.Change;
import dev.kvbench.stats.Difference;
import dev.kvbench.stats.Estimate;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** What made calls slow, and what the machine added. */
final class Tails {
  private record Row(Scenario scenario, CellResult result) {}

  private Tails() {}

  /** Empty if no cell has undisturbed figures or a known cause. */
  static Optional<Table> causes(List<Scenario> scenarios) {
    List<Row> rows =
        scenarios.stream()
            .flatMap(scenario -> scenario.cells().stream().map(result -> new Row(scenario, result)))
            .filter(
                row ->
                    row.scenario.results().isBenchmark()
                        && (row.result.has(Slice.WHOLE.asUndisturbed(), Metric.MAX)
                            || SlowCause.of(row.result).isPresent()))
            .toList();
    return Table.of(rows, row -> row.result.store())
        .text("Store", row -> row.scenario.labelOf(row.result))
        .text("Work", row -> row.scenario.name())
        .number("p99 as observed", row -> Formats.exactly(row.result, Slice.WHOLE, Metric.P99))
        .number(
            "p99 undisturbed",
            row -> Formats.exactly(row.result, Slice.WHOLE.asUndisturbed(), Metric.P99))
        .text(
            "Main cause of its own slow calls",
            row ->
                SlowCause.ofTheStore(row.result)
                    .map(cause -> Words.capital(CauseWords.of(row.result, cause)))
                    .orElse(Formats.ABSENT))
        .buildIfAny();
  }

  /** For the steepest cliff among the scenario's cells, if this figure lies on any. */
  static Optional<Claim> cliff(Scenario scenario, Plot plot) {
    return scenario.cells().stream()
        .flatMap(result -> Cliff.of(result, plot.slice(), plot.metric()).stream())
        .max(Comparator.comparingDouble(cliff -> (double) cliff.above() / cliff.below()))
        .map(cliff -> claimOn(scenario, plot, cliff));
  }

  private static Claim claimOn(Scenario scenario, Plot plot, Cliff cliff) {
    Comparison<CellResult> shares =
        new Comparison<>(
            Comparison.Axis.STORE,
            plot.metric(),
            scenario.results().alpha(),
            scenario.cells(),
            cliff::shareOfSlowCalls);
    CellResult steep = cliff.result();
    CellResult best = shares.bestFirst().get(0);
    String limit = Formats.time((double) cliff.limit());
    String span =
        Formats.time((double) cliff.below()) + " to " + Formats.time((double) cliff.above());
    Table table =
        scenario
            .tableOf(shares.bestFirst())
            .number("Slow calls", result -> share(cliff, result) + " over " + limit)
            .number(
                "Over the first",
                result ->
                    result.equals(best)
                        ? ""
                        : Formats.ratio(shares.changeOf(result).cost().value())
                            + Formats.margin(shares.changeOf(result).cost()))
            .text("Cliff", result -> result.equals(steep) ? span : "")
            .build();
    Change behind = shares.changeOf(steep);
    return new Claim(
        Words.sentences(
            Stream.of(
                "The %s of %s lies on a cliff: a few more slow calls would move it from %s."
                    .formatted(PlotNames.of(plot.metric()), scenario.labelOf(steep), span),
                "%s of its calls took over %s%s."
                    .formatted(
                        share(cliff, steep),
                        limit,
                        steep.equals(best)
                            ? ""
                            : (behind.difference() == Difference.WORSE
                                    ? ", against "
                                    : ", which is not clearly more than the ")
                                + share(cliff, best)
                                + " for "
                                + scenario.labelOf(best)))),
        table);
  }

  private static String share(Cliff cliff, CellResult result) {
    Estimate share = cliff.shareOfSlowCalls(result).orElseThrow().estimate();
    return Formats.number(100 * share.value()) + "%";
  }
}
