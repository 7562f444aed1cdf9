package dev.kvbench.report;

import com.google.common.collect.ImmutableMap;
import dev.kvbench.compare.Change;
import dev.kvbench.compare.ComparisonJson;
import dev.kvbench.compare.Figure;
import dev.kvbench.compare.Gate;
import dev.kvbench.compare.History;
import dev.kvbench.compare.Snapshot;
import dev.kvbench.report.view.Block;
import dev.kvbench.report.view.Claim;
import dev.kvbench.report.view.Page;
import dev.kvbench.report.view.Report;
import dev.kvbench.report.view.Table;
import dev.kvbench.report.view.TableBuilder;
import dev.kvbench.report.view.View;
import dev.kvbench.spec.Baseline;
import dev.kvbench.stats.Groups;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** What {@code compare} says. */
public final class ComparisonReport {
  private static final String TITLE = "kvbench comparison";
  private static final String METHOD =
      "A ratio is new over base, of geometric means over n rounds, with its own 95% interval."
          + " p is from Welch's t-test on the logs of the rounds, after Holm's correction for the number of figures; below 0.05 a change is called, and else it is ~."
          + " A run's rounds share their stretch of time, so a machine that drifted between the runs looks like a change: to compare versions of a store, name both in one run with --baseline.";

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
    ChangeViews drawn = new ChangeViews(history, gate);
    List<Page> changes = new ArrayList<>();
    for (List<Change> alike :
        Groups.of(history.changes(), change -> change.base().name().heading())) {
      changes.addAll(
          pages(alike.get(0).base().name().heading(), "Changes", List.of(), drawn.tableOf(alike)));
    }

    Claim answer = new Claim(verdict.answer(), "", List.of());
    Page overview =
        new Page("", "Did anything get worse?", List.of(answer), List.of(), drawn.overview());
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
    record Unmatched(Figure.Name name, String base, String next) {}
    List<Unmatched> rows = new ArrayList<>();
    for (History.Pair pair : history.withoutRatio()) {
      rows.add(new Unmatched(pair.base().name(), stateOf(pair.base()), stateOf(pair.next())));
    }
    History.onlyIn(history.base(), history.last())
        .forEach(figure -> rows.add(new Unmatched(figure.name(), stateOf(figure), "not there")));
    History.onlyIn(history.last(), history.base())
        .forEach(figure -> rows.add(new Unmatched(figure.name(), "not there", stateOf(figure))));
    boolean twice = Groups.of(rows, Unmatched::name).size() < rows.size();
    return pages(
        "",
        "On one side only",
        twice
            ? List.of(
                new Block.Note(
                    "A cell that is listed twice has one name and did other work: its mix or its trace changed."))
            : List.of(),
        Table.of(rows)
            .text("Cell", row -> row.name.inTable())
            .text("Of", row -> row.name.heading())
            .text("Base", Unmatched::base)
            .text("New", Unmatched::next)
            .build());
  }

  private Block differences() {
    List<String> traits = history.differences();
    TableBuilder<String> table = Table.of(traits).text("Property", trait -> trait);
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
