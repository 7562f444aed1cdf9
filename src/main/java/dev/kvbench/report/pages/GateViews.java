package dev.kvbench.report.pages;

import dev.kvbench.answer.ComparisonJson;
import dev.kvbench.comparison.Check;
import dev.kvbench.comparison.Figure;
import dev.kvbench.comparison.Gate;
import dev.kvbench.report.view.Axis;
import dev.kvbench.report.view.Block;
import dev.kvbench.report.view.Finding;
import dev.kvbench.report.view.RowChart;
import dev.kvbench.report.view.Table;
import dev.kvbench.report.view.TableBuilder;
import dev.kvbench.report.words.Amounts;
import dev.kvbench.report.words.Formats;
import dev.kvbench.report.words.GateSummary;
import dev.kvbench.report.words.Terms;
import dev.kvbench.stats.Change;
import dev.kvbench.stats.Difference;
import dev.kvbench.stats.Groups;
import dev.kvbench.stats.Verdict;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * The figures of a gate, as a chart and as tables.
 *
 * @param withThreshold whether the reader asked for a verdict at the gate's threshold
 */
public record GateViews(Gate gate, boolean withThreshold) {

  /** The chart has only the worst figures, and the tables have all. */
  private static final int MOST_CHARTED = 12;

  public List<Check> worst() {
    return gate.checks().stream().sorted(Check.WORST_FIRST).limit(MOST_CHARTED).toList();
  }

  public Block chart(String baseName) {
    List<Check> worst = worst();
    boolean oneData = gate.byData().size() == 1;
    boolean oneStore = Groups.of(worst, check -> check.pair().subject().name().store()).size() == 1;
    return new Block.Findings(
        new Finding(
            "change in cost against " + baseName,
            "to the right is worse."
                + (withThreshold
                    ? " The dashed line is the threshold of " + gate.threshold() + "."
                    : ""),
            new RowChart(
                    Axis.CHANGE,
                    withThreshold ? 1 + gate.percent() / 100 : 1,
                    worst.stream().map(check -> rowOf(check, oneStore, oneData)).toList())
                .ofRatios(Formats.intervalName(gate.alpha()))));
  }

  /** One for each kind of data, and one of the means. */
  List<Table> tables() {
    return Stream.concat(
            gate.byData().stream()
                .map(alike -> tableOf(alike).titled(alike.get(0).pair().base().name().heading())),
            means().stream())
        .toList();
  }

  /** Every figure in few columns, the worst first. */
  Table worstInBrief() {
    List<Check> checks = gate.checks().stream().sorted(Check.WORST_FIRST).toList();
    TableBuilder<Check> table =
        Table.of(checks).text("Figure", check -> check.pair().subject().title());
    if (gate.byData().size() > 1) {
      table.text("Data", check -> check.pair().base().name().heading());
    }
    table
        .number("Base", check -> valueOf(check.pair().base()))
        .number("New", check -> check.pair().next().map(GateViews::valueOf).orElse("not there"))
        .number(
            Terms.CHANGE,
            check ->
                check
                    .change()
                    .map(change -> Formats.changeWithInterval(change.cost()))
                    .orElse(Formats.ABSENT));
    return (withThreshold
            ? table.text(
                "At " + gate.threshold(),
                check -> check.verdict().map(ComparisonJson::wordFor).orElse(Formats.ABSENT))
            : table)
        .build();
  }

  public Table tableOf(List<Check> checks) {
    return withChange(
            Table.of(checks, check -> check.pair().subject().storeId())
                .text(
                    "Figure",
                    check ->
                        (check.pair().base().name().work() + " " + check.pair().base().metric())
                            .strip())
                .text("Store", check -> check.pair().subject().name().store())
                .number("Base", check -> valueOf(check.pair().base()))
                .number(
                    "New",
                    check -> check.pair().next().map(GateViews::valueOf).orElse("not there")))
        .build();
  }

  public Optional<Table> means() {
    return withChange(
            Table.of(gate.means())
                .text("Figure", GateSummary::figureOf)
                .text("Store", mean -> mean.pair().subject().name().store())
                .number("Figures", mean -> String.valueOf(mean.pairs().size())))
        .buildIfAny()
        .map(table -> table.titled("Geometric means over the data sets"));
  }

  private TableBuilder<Check> withChange(TableBuilder<Check> table) {
    table
        .number(
            Terms.CHANGE,
            check ->
                check
                    .change()
                    .map(change -> Formats.change(change.cost().value()))
                    .orElse(Formats.ABSENT))
        .number(
            Formats.intervalName(gate.alpha()),
            check ->
                check
                    .change()
                    .filter(Change::tested)
                    .map(change -> Formats.interval(change.cost(), Formats::change))
                    .orElse(Formats.ABSENT))
        .text("Shown to be", GateViews::findingOn);
    return withThreshold
        ? table.column(
            Table.text("At " + gate.threshold()),
            check ->
                Table.Field.badIf(
                    check.is(Verdict.FAILED),
                    check.verdict().map(ComparisonJson::wordFor).orElse(Formats.ABSENT)))
        : table;
  }

  private static String findingOn(Check check) {
    return check.pair().missing()
        ? "missing"
        : check.difference() == Difference.INCONCLUSIVE
            ? Formats.ABSENT
            : check.difference().toString();
  }

  private static RowChart.Row rowOf(Check check, boolean oneStore, boolean oneData) {
    Figure figure = check.pair().subject();
    String label = GateSummary.figureOf(check) + (oneStore ? "" : " of " + figure.name().store());
    return check
        .change()
        .map(
            change ->
                RowChart.Row.of(
                    label, figure.storeId(), change.cost(), Formats.change(change.cost().value())))
        .orElse(
            RowChart.Row.absent(
                label,
                figure.storeId(),
                check.pair().missing() ? "missing" : "could not be compared"))
        .withDetail(oneData ? "" : figure.name().heading());
  }

  private static String valueOf(Figure figure) {
    return figure.usable() ? Amounts.of(figure) : figure.status();
  }
}
