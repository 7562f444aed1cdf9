package dev.kvbench.report;

import dev.kvbench.compare.History;
import dev.kvbench.compare.Snapshot;
import dev.kvbench.comparison.Check;
import dev.kvbench.comparison.Figure;
import dev.kvbench.question.gate.GateAnswer;
import dev.kvbench.report.pages.GateViews;
import dev.kvbench.report.pages.Trends;
import dev.kvbench.report.view.Block;
import dev.kvbench.report.view.Claim;
import dev.kvbench.report.view.Page;
import dev.kvbench.report.view.Report;
import dev.kvbench.report.view.Table;
import dev.kvbench.report.view.TableBuilder;
import dev.kvbench.report.view.View;
import dev.kvbench.report.words.Amounts;
import dev.kvbench.report.words.ComparisonSummary;
import dev.kvbench.report.words.Formats;
import dev.kvbench.report.words.Terms;
import dev.kvbench.report.words.Words;
import dev.kvbench.stats.Difference;
import dev.kvbench.stats.Groups;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** What {@code compare} says. */
public final class ComparisonReport {
  private static final String TITLE = "kvbench comparison";

  private static final String METHOD =
      "A change is that of the geometric mean over rounds, with its own 95% interval by Welch's method. A figure is called better or worse only if that holds after allowing for the number of figures."
          + " A run's rounds share their stretch of time, so a machine that drifted between the runs looks like a change: to compare versions of a store, name both in one run with --baseline.";

  /** A page with more would be slow to open. */
  private static final int MOST_ROWS = 600;

  private final History history;
  private final GateAnswer answer;

  private ComparisonReport(History history, GateAnswer answer) {
    this.history = history;
    this.answer = answer;
  }

  public static Report of(History history, GateAnswer answer) {
    return new ComparisonReport(history, answer).report();
  }

  private Report report() {
    ComparisonSummary summary = new ComparisonSummary(history, answer);
    String subtitle = history.last().name() + " (new) against " + history.base().name() + " (base)";
    GateViews figures = new GateViews(answer.gate(), answer.enforced());
    List<Page> changes =
        answer.gate().byData().stream()
            .flatMap(
                alike ->
                    pages(
                        alike.get(0).pair().base().name().heading(),
                        "Changes",
                        List.of(),
                        figures.tableOf(alike))
                        .stream())
            .toList();
    Page overview =
        new Page(
            "",
            "Did anything get worse?",
            List.of(new Claim(summary.text(), "", List.of())),
            List.of(),
            overview(figures));
    Block method =
        new Block.Summary(differences(), new Block.Heading("Method"), new Block.Note(METHOD));
    List<Page> trends = history.snapshots().size() > 2 ? new Trends(history).pages() : List.of();
    List<View> views =
        List.of(
            View.inText("overview", "Answer", List.of(overview)),
            View.inText("changes", "Changes", changes),
            View.inText("unmatched", "On one side only", unmatched()),
            View.inText("trends", "Trends", trends),
            View.inText(
                "method", "Method", List.of(new Page("How the environments differ", method))));
    return new Report(
        TITLE,
        subtitle,
        history.smoketest() ? "A smoketest's times are noise." : "",
        summary.warnings(),
        List.of(),
        Map.of(Terms.CHANGE, Terms.MEANING_OF_CHANGE),
        views.stream().filter(view -> !view.pages().isEmpty()).toList(),
        List.of());
  }

  private List<Block> overview(GateViews figures) {
    List<Check> worst = figures.worst();
    if (worst.isEmpty()) {
      return List.of();
    }
    boolean all = worst.size() == answer.gate().checks().size();
    Table table = figures.tableOf(worst).titled(all ? "" : "The worst changes");
    // Markdown may cut the full tables short, so it gets the worst rows first.
    return List.of(
        figures.chart(history.base().name()),
        all || worst.get(0).difference() != Difference.WORSE ? table : new Block.Summary(table),
        new Block.Summary(
            Stream.<Block>concat(
                    figures.means().stream(),
                    answer
                        .gate()
                        .overallCost()
                        .map(
                            cost ->
                                new Block.Note(
                                    "The geometric mean of all changes in cost is "
                                        + Formats.change(cost)
                                        + "."))
                        .stream())
                .toList()));
  }

  private static List<Page> pages(String part, String title, List<Block> before, Table table) {
    return Words.numbered(
        part,
        table.rows(),
        MOST_ROWS,
        (name, rows) ->
            new Page(
                name,
                title,
                List.of(
                    new Block.Summary(before),
                    new Block.Summary(new Table("", table.columns(), rows)))));
  }

  private List<Page> unmatched() {
    record Unmatched(Figure figure, String base, String next) {}
    List<Unmatched> rows = new ArrayList<>();
    answer.gate().checks().stream()
        .map(Check::pair)
        .filter(pair -> pair.change().isEmpty())
        .forEach(
            pair ->
                rows.add(
                    new Unmatched(
                        pair.base(),
                        stateOf(pair.base()),
                        pair.next().map(ComparisonReport::stateOf).orElse("not there"))));
    history
        .added()
        .forEach(figure -> rows.add(new Unmatched(figure, "not there", stateOf(figure))));
    boolean twice =
        Groups.of(rows, row -> Map.entry(row.figure.name(), row.figure.metric())).size()
            < rows.size();
    return pages(
        "",
        "On one side only",
        twice
            ? List.of(
                new Block.Note(
                    "A figure that is listed twice has one name and did other work: its mix or its trace changed."))
            : List.of(),
        Table.of(rows)
            .text("Figure", row -> row.figure.title())
            .text("Of", row -> row.figure.name().heading())
            .text("Base", Unmatched::base)
            .text("New", Unmatched::next)
            .build());
  }

  private Block differences() {
    List<String> traits = history.differences();
    TableBuilder<String> table = Table.of(traits).text("Property", Words::capital);
    for (Snapshot one : history.snapshots()) {
      table.text(one.name(), trait -> one.traits().getOrDefault(trait, Formats.ABSENT));
    }
    return traits.isEmpty() ? new Block.Note("In nothing that was recorded.") : table.build();
  }

  private static String stateOf(Figure figure) {
    return figure.usable()
        ? Amounts.of(figure)
        : figure.status() + figure.problem().map(problem -> ": " + problem.cause()).orElse("");
  }
}
