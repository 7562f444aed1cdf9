package dev.kvbench.report.words;

import com.google.common.collect.HashMultiset;
import com.google.common.collect.Lists;
import com.google.common.collect.Multiset;
import dev.kvbench.compare.History;
import dev.kvbench.comparison.Check;
import dev.kvbench.comparison.Figure;
import dev.kvbench.question.gate.GateAnswer;
import dev.kvbench.spec.Metric;
import dev.kvbench.stats.Change;
import dev.kvbench.stats.Difference;
import dev.kvbench.text.Counts;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** The outcome of a comparison of runs, and what limits it, in words. */
public record ComparisonSummary(History history, GateAnswer answer) {
  public String text() {
    List<Check> changed = changed();
    List<Check> tested =
        changed.stream().filter(check -> history.smoketest() || isTested(check)).toList();
    Multiset<Difference> found = HashMultiset.create(Lists.transform(tested, Check::difference));
    String counts =
        changed.isEmpty()
            ? "The two have no figure in common; run both with the same flags and --entries."
            : tested.isEmpty()
                ? ""
                : "Of %s, %s got worse and %s better."
                    .formatted(
                        Counts.of(tested.size(), "figure"),
                        found.count(Difference.WORSE),
                        found.count(Difference.BETTER));
    return Words.sentences(
        Stream.of(
            answer.enforced() ? new GateSummary(answer, history.base().name()).text() : "",
            counts,
            answer.enforced()
                    || history.smoketest()
                    || tested.isEmpty()
                    || found.count(Difference.WORSE) > 0
                ? ""
                : Missed.regression(
                    tested.stream().map(check -> check.change().orElseThrow().cost()).toList()),
            unconfirmed()));
  }

  public List<String> warnings() {
    List<String> warnings = new ArrayList<>();
    if (history.smoketest()) {
      warnings.add("A smoketest's times are noise, so no change is called.");
    }
    Stream.of(history.base(), history.last())
        .filter(end -> !end.complete())
        .forEach(
            end ->
                warnings.add(
                    end.name()
                        + " was stopped early: some figures are missing or have fewer rounds."));
    if (!untested().isEmpty()) {
      warnings.add(
          "Too few rounds to see any change in %s: each side needs two or more (--rounds, or JMH's -f)."
              .formatted(Counts.of(untested().size(), "figure")));
    }
    long lost =
        answer.gate().checks().stream().filter(check -> check.pair().next().isEmpty()).count();
    if (lost > 0) {
      warnings.add(
          "The new side lacks "
              + Counts.of(lost, "figure")
              + " of the base, so nothing is known of those.");
    }
    return warnings;
  }

  /** Without a test nothing is called, but silence would read as "no change". */
  private String unconfirmed() {
    List<Check> checks = untested();
    if (checks.isEmpty()) {
      return "";
    }
    boolean worse = costOf(checks.get(0)) > 1;
    Check shown = checks.get(worse ? 0 : checks.size() - 1);
    Figure figure = shown.pair().subject();
    String ratio = Formats.ratio(costOf(shown));
    return "%s %s%s, but one round or fork cannot confirm that; repeat both with --rounds 5 (in JMH, -f 5)."
        .formatted(
            (figure.name().store() + " " + figure.name().work()).strip(),
            figure.metric() == Metric.TIME
                ? "took " + ratio + " as long"
                : "had " + ratio + " the " + PlotNames.costOf(figure.metric()),
            checks.size() == 1
                ? ""
                : ", the %s of %s"
                    .formatted(
                        worse ? "worst" : "best", Counts.of(checks.size(), "untested figure")));
  }

  private List<Check> changed() {
    return answer.gate().checks().stream().filter(check -> check.change().isPresent()).toList();
  }

  private List<Check> untested() {
    return changed().stream()
        .filter(check -> !isTested(check) && !history.smoketest())
        .sorted(Check.WORST_FIRST)
        .toList();
  }

  private static boolean isTested(Check check) {
    return check.change().filter(Change::tested).isPresent();
  }

  private static double costOf(Check check) {
    return check.change().orElseThrow().cost().value();
  }
}
