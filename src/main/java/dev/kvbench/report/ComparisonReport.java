package dev.kvbench.report;

import com.google.common.collect.ImmutableMap;
import com.google.common.collect.Lists;
import dev.kvbench.compare.Change;
import dev.kvbench.compare.ComparisonJson;
import dev.kvbench.compare.Figure;
import dev.kvbench.compare.Gate;
import dev.kvbench.compare.History;
import dev.kvbench.compare.Snapshot;
import dev.kvbench.report.view.Axis;
import dev.kvbench.report.view.Block;
import dev.kvbench.report.view.Claim;
import dev.kvbench.report.view.Finding;
import dev.kvbench.report.view.Page;
import dev.kvbench.report.view.Report;
import dev.kvbench.report.view.RowChart;
import dev.kvbench.report.view.Table;
import dev.kvbench.report.view.View;
import dev.kvbench.spec.Baseline;
import dev.kvbench.stats.Estimate;
import dev.kvbench.stats.Groups;
import dev.kvbench.text.Counts;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** What {@code compare} says. */
public final class ComparisonReport {
  private static final String TITLE = "kvbench comparison";
  private static final String METHOD =
      "A ratio is new over base, of geometric means over n rounds, with its own 95% interval."
          + " p is from Welch's t-test on the logs of the rounds, after Holm's correction for the number of figures; below 0.05 a change is called, and else it is ~."
          + " A run's rounds share their stretch of time, so a machine that drifted between the runs looks like a change: to compare versions of a store, name both in one run with --baseline.";

  /** The overview charts only the worst changes. */
  private static final int MOST_CHARTED = 12;

  /** A page with more would be slow to open. */
  private static final int MOST_ROWS = 600;

  private final History history;
  private final Optional<Gate> gate;

  private ComparisonReport(History history, Optional<Gate> gate) {
    this.history = history;
    this.gate = gate;
  }

  public static Report of(History history, Optional<Gate> gate) {
    return new ComparisonReport(history, gate).report();
  }

  /** Without a gate, it has the verdict that the usual threshold would give. */
  public static ComparisonJson jsonOf(History history, Optional<Gate> gate) {
    Gate judge = gate.orElse(new Gate(history, Baseline.USUAL_PERCENT));
    return ComparisonJson.of(judge, new ComparisonSummary(history, gate).answer());
  }

  private Report report() {
    ComparisonSummary verdict = new ComparisonSummary(history, gate);
    String subtitle = history.last().name() + " (new) against " + history.base().name() + " (base)";
    List<Page> changes = new ArrayList<>();
    for (List<Change> alike :
        Groups.of(history.changes(), change -> change.base().name().heading())) {
      changes.addAll(
          pages(alike.get(0).base().name().heading(), "Changes", List.of(), tableOf(alike)));
    }

    List<View> views =
        List.of(
            new View(
                "overview",
                "",
                "Answer",
                true,
                List.of(
                    new Page(
                        "",
                        "Did anything get worse?",
                        List.of(new Claim(verdict.answer(), "", List.of())),
                        List.of(),
                        overview()))),
            new View("changes", "", "Changes", true, changes),
            new View("unmatched", "", "On one side only", true, unmatched()),
            new View(
                "trends",
                "",
                "Trends",
                true,
                history.snapshots().size() > 2 ? new Trends(history).pages() : List.of()),
            new View(
                "method",
                "",
                "Method",
                true,
                List.of(
                    new Page(
                        "",
                        "How the environments differ",
                        List.of(
                            new Block.Summary(
                                differences(),
                                new Block.Heading("Method"),
                                new Block.Note(METHOD)))))));
    return new Report(
        TITLE,
        subtitle,
        history.smoketest() ? "A smoketest's times are noise." : "",
        verdict.warnings(),
        List.of(),
        ImmutableMap.of(
            "p",
            "The chance of so large a change by noise alone, corrected for the number of figures.",
            "n",
            "The rounds of the base and of the new run.",
            "~",
            "No significant change."),
        views.stream().filter(view -> !view.pages().isEmpty()).toList(),
        List.of());
  }

  private List<Block> overview() {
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
    boolean oneData = Groups.of(worst, change -> change.base().name().heading()).size() == 1;
    RowChart chart =
        new RowChart(
            Axis.CHANGE,
            1 + gate.map(Gate::percent).orElse(0.0) / 100,
            worst.stream()
                .map(
                    change -> {
                      Estimate ratio =
                          new Estimate(change.ratio(), change.test().map(Change.Test::interval));
                      return RowChart.Row.of(
                              change.base().name().inTable(),
                              "",
                              change.base().higherIsBetter() ? ratio.inverse() : ratio,
                              Formats.change(change.cost()))
                          .withDetail(oneData ? "" : change.base().name().heading());
                    })
                .toList());
    List<List<String>> means = new ArrayList<>();
    for (List<Change> alike :
        Groups.of(history.changes(), change -> change.base().name().metric())) {
      Figure first = alike.get(0).base();
      means.add(
          mean(
              first.name().metric() + (first.higherIsBetter() ? " (higher is better)" : ""),
              alike,
              Change::ratio));
    }
    if (means.size() > 1) {
      means.add(mean("all (above 1 is worse)", history.changes(), Change::cost));
    }
    Table table = tableOf(worst).titled(all ? "" : "The worst changes");
    return List.of(
        new Block.Findings(
            new Finding(
                all ? "change in cost" : "the worst changes in cost",
                "to the right is worse; a rate is drawn as the time for an operation.",
                chart)),
        // Markdown may cut the full tables short, so it gets the worst rows first.
        all || !isWorse(worst.get(0)) ? table : new Block.Summary(table),
        new Block.Summary(
            new Table(
                    List.of(
                        Table.text("Metric"),
                        Table.number("Geometric mean"),
                        Table.number("Figures")),
                    means)
                .titled("All figures")));
  }

  private static boolean isWorse(Change change) {
    return change.significant() && change.cost() > 1;
  }

  private Table tableOf(List<Change> changes) {
    return new Table(
        List.of(
            Table.text("Cell"),
            Table.number("Ratio"),
            Table.text("Change"),
            Table.number("95% interval"),
            Table.number("p"),
            Table.number("n"),
            Table.number("Base"),
            Table.number("New")),
        changes.stream().map(this::row).toList());
  }

  private static List<Page> pages(String part, String title, List<Block> before, Table table) {
    List<List<Table.Row>> chunks = Lists.partition(table.rows(), MOST_ROWS);
    return IntStream.range(0, chunks.size())
        .mapToObj(
            place ->
                new Page(
                    Words.numbered(part, place, chunks.size()),
                    title,
                    List.of(
                        new Block.Summary(before),
                        new Block.Summary(new Table("", table.columns(), chunks.get(place))))))
        .toList();
  }

  private List<String> row(Change change) {
    Figure base = change.base();
    Figure next = change.next();
    return List.of(
        base.name().inTable(),
        ratio(change.ratio()),
        verdictOn(change),
        change
            .test()
            .map(
                test ->
                    Formats.interval(
                        new Estimate(change.ratio(), Optional.of(test.interval())),
                        ComparisonReport::ratio))
            .orElse(Formats.ABSENT),
        change
            .test()
            .map(test -> test.p() < 0.001 ? "<0.001" : String.format(Locale.ROOT, "%.3f", test.p()))
            .orElse(Formats.ABSENT),
        base.stated().isPresent()
            ? Formats.ABSENT
            : base.rounds().size() + "+" + next.rounds().size(),
        Amounts.of(base.estimate().value(), base.unit()),
        Amounts.of(next.estimate().value(), next.unit()));
  }

  private String verdictOn(Change change) {
    if (!change.significant() || history.smoketest()) {
      return "~";
    }
    return String.format(Locale.ROOT, "%+.1f%% ", 100 * (change.ratio() - 1))
        + (change.cost() > 1 ? "worse" : "better")
        + (gate.filter(limit -> !limit.isPassedBy(change)).isPresent() ? ", FAILS" : "");
  }

  private List<Page> unmatched() {
    List<List<String>> rows = new ArrayList<>();
    history
        .withoutRatio()
        .forEach(
            pair -> rows.add(unmatched(pair.base(), stateOf(pair.base()), stateOf(pair.next()))));
    History.onlyIn(history.base(), history.last())
        .forEach(figure -> rows.add(unmatched(figure, stateOf(figure), "not there")));
    History.onlyIn(history.last(), history.base())
        .forEach(figure -> rows.add(unmatched(figure, "not there", stateOf(figure))));
    boolean twice = rows.stream().map(row -> row.subList(0, 2)).distinct().count() < rows.size();
    return pages(
        "",
        "On one side only",
        twice
            ? List.of(
                new Block.Note(
                    "A cell that is listed twice has one name and did other work: its mix or its trace changed."))
            : List.of(),
        new Table(Stream.of("Cell", "Of", "Base", "New").map(Table::text).toList(), rows));
  }

  private Block differences() {
    List<List<String>> rows =
        history.differences().stream()
            .map(
                trait ->
                    Stream.concat(
                            Stream.of(trait),
                            history.snapshots().stream()
                                .map(one -> one.traits().getOrDefault(trait, Formats.ABSENT)))
                        .toList())
            .toList();
    return rows.isEmpty()
        ? new Block.Note("In nothing that was recorded.")
        : new Table(
            Stream.concat(Stream.of("Property"), history.snapshots().stream().map(Snapshot::name))
                .map(Table::text)
                .toList(),
            rows);
  }

  private static List<String> unmatched(Figure figure, String base, String next) {
    return List.of(figure.name().inTable(), figure.name().heading(), base, next);
  }

  private static String stateOf(Figure figure) {
    return figure.usable()
        ? Amounts.of(figure.estimate().value(), figure.unit())
        : figure.status() + figure.problem().map(problem -> ": " + problem.cause()).orElse("");
  }

  private static List<String> mean(
      String name, List<Change> changes, ToDoubleFunction<Change> ratio) {
    return List.of(
        name, ratio(History.geometricMean(changes, ratio)), Counts.format(changes.size()));
  }

  private static String ratio(double ratio) {
    return ratio >= 0.1 && ratio < 10
        ? String.format(Locale.ROOT, "%.3f", ratio)
        : Formats.number(ratio);
  }
}
