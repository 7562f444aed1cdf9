package dev.kvbench.report;

import dev.kvbench.compare.Change;
import dev.kvbench.compare.ComparisonJson;
import dev.kvbench.compare.Figure;
import dev.kvbench.compare.Gate;
import dev.kvbench.compare.History;
import dev.kvbench.compare.Snapshot;
import dev.kvbench.spec.Baseline;
import dev.kvbench.stats.Estimate;
import dev.kvbench.stats.Groups;
import dev.kvbench.text.Counts;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;

/** What {@code compare} says. */
public final class ComparisonPage {
  private static final String TITLE = "kvbench comparison";
  private static final String METHOD =
      "A ratio is new over base, of geometric means over n rounds, with its own 95% interval."
          + " p is from Welch's t-test on the logs of the rounds, after Holm's correction for the number of figures; below 0.05 a change is called, and else it is ~."
          + " A run's rounds share their stretch of time, so a machine that drifted between the runs looks like a change: to compare versions of a store, name both in one run with --baseline.";

  private final History history;
  private final Optional<Gate> gate;
  private final List<Page.Piece> pieces = new ArrayList<>();

  private ComparisonPage(History history, Optional<Gate> gate) {
    this.history = history;
    this.gate = gate;
  }

  public static Page of(History history, Optional<Gate> gate) {
    return new ComparisonPage(history, gate).page();
  }

  /** Without a gate, it has the verdict that the usual threshold would give. */
  public static ComparisonJson jsonOf(History history, Optional<Gate> gate) {
    Gate judge = gate.orElse(new Gate(history, Baseline.USUAL_PERCENT));
    return ComparisonJson.of(judge, new ComparisonSummary(history, gate).answer());
  }

  private Page page() {
    addChanges();
    addUnmatched();
    addDifferences();
    if (history.snapshots().size() > 2) {
      pieces.addAll(new Trends(history).pieces());
    }
    pieces.add(new Page.Heading("Method"));
    pieces.add(new Page.Note(METHOD));
    ComparisonSummary verdict = new ComparisonSummary(history, gate);
    return new Page(
        TITLE,
        history.last().name() + " (new) against " + history.base().name() + " (base)",
        verdict.answer(),
        verdict.warnings(),
        pieces);
  }

  private void addChanges() {
    if (history.changes().isEmpty()) {
      return;
    }
    pieces.add(new Page.Heading("Changes"));
    for (List<Change> alike :
        Groups.of(history.changes(), change -> change.base().name().heading())) {
      pieces.add(new Page.Subheading(alike.get(0).base().name().heading()));
      pieces.add(
          new Page.Grid(
              new Table(
                  List.of(
                      Table.text("Cell"),
                      Table.number("Ratio"),
                      Table.text("Change"),
                      Table.number("95% interval"),
                      Table.number("p"),
                      Table.number("n"),
                      Table.number("Base"),
                      Table.number("New")),
                  alike.stream().map(this::row).toList())));
    }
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
    pieces.add(new Page.Subheading("All figures"));
    pieces.add(
        new Page.Grid(
            new Table(
                List.of(
                    Table.text("Metric"), Table.number("Geometric mean"), Table.number("Figures")),
                means)));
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
                        ComparisonPage::ratio))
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

  private void addUnmatched() {
    List<List<String>> rows = new ArrayList<>();
    history
        .withoutRatio()
        .forEach(
            pair -> rows.add(unmatched(pair.base(), stateOf(pair.base()), stateOf(pair.next()))));
    History.onlyIn(history.base(), history.last())
        .forEach(figure -> rows.add(unmatched(figure, stateOf(figure), "not there")));
    History.onlyIn(history.last(), history.base())
        .forEach(figure -> rows.add(unmatched(figure, "not there", stateOf(figure))));
    if (!rows.isEmpty()) {
      pieces.add(new Page.Heading("On one side only"));
      if (rows.stream().map(row -> row.subList(0, 2)).distinct().count() < rows.size()) {
        pieces.add(
            new Page.Note(
                "A cell that is listed twice has one name and did other work: its mix or its trace changed."));
      }
      pieces.add(
          new Page.Grid(
              new Table(Stream.of("Cell", "Of", "Base", "New").map(Table::text).toList(), rows)));
    }
  }

  private void addDifferences() {
    pieces.add(new Page.Heading("How the environments differ"));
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
    pieces.add(
        rows.isEmpty()
            ? new Page.Note("In nothing that was recorded.")
            : new Page.Grid(
                new Table(
                    Stream.concat(
                            Stream.of("Property"), history.snapshots().stream().map(Snapshot::name))
                        .map(Table::text)
                        .toList(),
                    rows)));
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
