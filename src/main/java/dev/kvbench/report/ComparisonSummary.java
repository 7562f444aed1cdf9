package dev.kvbench.report;

import com.google.common.math.Quantiles;
import dev.kvbench.compare.Change;
import dev.kvbench.compare.Figure;
import dev.kvbench.compare.Gate;
import dev.kvbench.compare.History;
import dev.kvbench.spec.Metric;
import dev.kvbench.text.Counts;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** The outcome of a comparison, and what limits it, in words. */
record ComparisonSummary(History history, Optional<Gate> gate) {
  String answer() {
    List<Change> tested =
        history.changes().stream()
            .filter(change -> history.smoketest() || change.test().isPresent())
            .toList();
    List<Change> called =
        tested.stream().filter(change -> change.significant() && !history.smoketest()).toList();
    long worse = called.stream().filter(change -> change.cost() > 1).count();
    String counts =
        history.changes().isEmpty()
            ? "The two have no figure in common; run both with the same flags and --entries."
            : tested.isEmpty()
                ? ""
                : "Of %s, %s got worse and %s better."
                    .formatted(Counts.of(tested.size(), "figure"), worse, called.size() - worse);
    return gate.map(ComparisonSummary::outcomeOf).orElse("")
        + Words.sentences(Stream.of(counts, untested()));
  }

  /** Without a test nothing is called, but silence would read as "no change". */
  private String untested() {
    List<Change> changes =
        history.changes().stream()
            .filter(change -> change.test().isEmpty() && !history.smoketest())
            .sorted(Comparator.comparingDouble(Change::cost))
            .toList();
    if (changes.isEmpty()) {
      return "";
    }
    Change worst = changes.get(changes.size() - 1);
    Change shown = worst.cost() > 1 ? worst : changes.get(0);
    Figure.Name name = shown.next().name();
    return "%s %s%s, but one round or fork cannot confirm that; repeat both with --rounds 5 (in JMH, -f 5)."
        .formatted(
            name.withoutMetric(),
            name.metric().equals(Metric.TIME.toString())
                ? "took " + Formats.ratio(shown.ratio()) + " as long"
                : "had " + Formats.ratio(shown.ratio()) + " the " + name.metric(),
            changes.size() == 1
                ? ""
                : ", the %s of %s"
                    .formatted(
                        worst.cost() > 1 ? "worst" : "best",
                        Counts.of(changes.size(), "untested figure")));
  }

  List<String> warnings() {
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
                        + " was stopped early: some cells are missing or have fewer rounds."));
    long untested = history.changes().stream().filter(change -> change.test().isEmpty()).count();
    if (untested > 0 && !history.smoketest()) {
      warnings.add(
          "Too few rounds to see any change in %s: each side needs two or more (--rounds, or JMH's -f)."
              .formatted(Counts.of(untested, "figure")));
    }
    gate.flatMap(this::blindness).ifPresent(warnings::add);
    long lost = History.onlyIn(history.base(), history.last()).size();
    if (lost > 0) {
      warnings.add(
          "The new side lacks "
              + Counts.of(lost, "figure")
              + " of the base, so nothing is known of those.");
    }
    return warnings;
  }

  private Optional<String> blindness(Gate limit) {
    double[] visible =
        limit.undecided().stream()
            .flatMap(change -> change.test().stream())
            .mapToDouble(Change.Test::smallestVisible)
            .toArray();
    return visible.length == 0
        ? Optional.empty()
        : Optional.of(
            "Too few rounds to see a change of %s%% in %s of %s. At their noise, it would typically take one of %s%%; raise --rounds, or gate on fewer cells."
                .formatted(
                    Counts.plain(limit.percent()),
                    visible.length,
                    Counts.of(history.changes().size(), "figure"),
                    Formats.number(100 * (Quantiles.median().compute(visible) - 1))));
  }

  private static String outcomeOf(Gate limit) {
    String past = "significantly worse by more than " + Counts.plain(limit.percent()) + "%";
    if (limit.inconclusive()) {
      return limit.undecided().isEmpty()
          ? "Inconclusive: the base is unfinished; finish it with --resume. "
          : "Inconclusive: the rounds are too few or too noisy to rule out a change of %s%% in %s. "
              .formatted(
                  Counts.plain(limit.percent()), Counts.of(limit.undecided().size(), "figure"));
    }
    if (!limit.fails()) {
      return "Passed: nothing is " + past + ". ";
    }
    List<String> causes = new ArrayList<>();
    if (!limit.regressions().isEmpty()) {
      causes.add(Counts.of(limit.regressions().size(), "figure") + " " + past);
    }
    if (!limit.lost().isEmpty()) {
      causes.add(Counts.of(limit.lost().size(), "figure") + " measured in the base and not now");
    }
    if (!limit.history().last().complete()) {
      causes.add("the new run is unfinished");
    }
    return "Failed: " + Words.list(causes) + ". ";
  }
}
