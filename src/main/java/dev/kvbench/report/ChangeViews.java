package dev.kvbench.report;

import dev.kvbench.compare.Change;
import dev.kvbench.compare.Figure;
import dev.kvbench.compare.Gate;
import dev.kvbench.compare.History;
import dev.kvbench.report.view.Axis;
import dev.kvbench.report.view.Block;
import dev.kvbench.report.view.Finding;
import dev.kvbench.report.view.RowChart;
import dev.kvbench.report.view.Table;
import dev.kvbench.stats.Estimate;
import dev.kvbench.stats.Groups;
import dev.kvbench.text.Counts;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.ToDoubleFunction;

/** The changes between two runs, as tables and as a chart. */
record ChangeViews(History history, Optional<Gate> gate) {
  /** The overview charts only the worst changes. */
  private static final int MOST_CHARTED = 12;

  /** The worst changes, and the mean of each metric. */
  List<Block> overview() {
    if (history.changes().isEmpty()) {
      return List.of();
    }
    List<Change> worst =
        history.changes().stream()
            .sorted(
                Comparator.comparing((Change change) -> !isWorse(change))
                    .thenComparingDouble(change -> -change.cost()))
            .limit(MOST_CHARTED)
            .toList();
    boolean all = worst.size() == history.changes().size();
    Table table = tableOf(worst).titled(all ? "" : "The worst changes");
    return List.of(
        new Block.Findings(
            new Finding(
                all ? "change in cost" : "the worst changes in cost",
                "to the right is worse; a rate is drawn as the time for an operation.",
                chartOf(worst))),
        // Markdown may cut the full tables short, so it gets the worst rows first.
        all || !isWorse(worst.get(0)) ? table : new Block.Summary(table),
        new Block.Summary(means().titled("All figures")));
  }

  Table tableOf(List<Change> changes) {
    return Table.of(changes)
        .text("Cell", change -> change.base().name().inTable())
        .number("Ratio", change -> ratio(change.ratio()))
        .text("Change", this::verdictOn)
        .number("95% interval", ChangeViews::intervalOf)
        .number("p", change -> change.test().map(ChangeViews::chanceOf).orElse(Formats.ABSENT))
        .number("n", ChangeViews::roundsOf)
        .number("Base", change -> Amounts.of(change.base()))
        .number("New", change -> Amounts.of(change.next()))
        .build();
  }

  private RowChart chartOf(List<Change> changes) {
    boolean oneData = Groups.of(changes, change -> change.base().name().heading()).size() == 1;
    List<RowChart.Row> rows = new ArrayList<>();
    for (Change change : changes) {
      Figure base = change.base();
      Estimate cost = base.higherIsBetter() ? change.estimate().inverse() : change.estimate();
      rows.add(
          RowChart.Row.of(base.name().inTable(), "", cost, Formats.change(change.cost()))
              .withDetail(oneData ? "" : base.name().heading()));
    }
    return new RowChart(Axis.CHANGE, 1 + gate.map(Gate::percent).orElse(0.0) / 100, rows);
  }

  private Table means() {
    record Mean(String name, List<Change> changes, ToDoubleFunction<Change> ratio) {}
    List<Mean> means = new ArrayList<>();
    for (List<Change> alike :
        Groups.of(history.changes(), change -> change.base().name().metric())) {
      Figure first = alike.get(0).base();
      String direction = first.higherIsBetter() ? " (higher is better)" : "";
      means.add(new Mean(first.name().metric() + direction, alike, Change::ratio));
    }
    if (means.size() > 1) {
      means.add(new Mean("all (above 1 is worse)", history.changes(), Change::cost));
    }
    return Table.of(means)
        .text("Metric", Mean::name)
        .number("Geometric mean", mean -> ratio(History.geometricMean(mean.changes, mean.ratio)))
        .number("Figures", mean -> Counts.format(mean.changes.size()))
        .build();
  }

  private String verdictOn(Change change) {
    if (!change.significant() || history.smoketest()) {
      return "~";
    }
    return String.format(Locale.ROOT, "%+.1f%% ", 100 * (change.ratio() - 1))
        + (change.cost() > 1 ? "worse" : "better")
        + (gate.filter(limit -> !limit.isPassedBy(change)).isPresent() ? ", FAILS" : "");
  }

  private static boolean isWorse(Change change) {
    return change.significant() && change.cost() > 1;
  }

  private static String intervalOf(Change change) {
    return change.test().isEmpty()
        ? Formats.ABSENT
        : Formats.interval(change.estimate(), ChangeViews::ratio);
  }

  private static String chanceOf(Change.Test test) {
    return test.p() < 0.001 ? "<0.001" : String.format(Locale.ROOT, "%.3f", test.p());
  }

  private static String roundsOf(Change change) {
    return change.base().stated().isPresent()
        ? Formats.ABSENT
        : change.base().rounds().size() + "+" + change.next().rounds().size();
  }

  private static String ratio(double ratio) {
    return ratio >= 0.1 && ratio < 10
        ? String.format(Locale.ROOT, "%.3f", ratio)
        : Formats.number(ratio);
  }
}
