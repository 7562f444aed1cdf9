package dev.kvbench.report;

import dev.kvbench.result.CellResult;
import dev.kvbench.result.Results;
import dev.kvbench.result.StudyFacts;
import dev.kvbench.spec.Metric;
import dev.kvbench.spec.Operation;
import dev.kvbench.spec.Plot;
import dev.kvbench.spec.Slice;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/** The first lines of a report on a user's own traffic or data, which say who did best. */
final class Answers {

  /** More would no longer be read at a glance. The findings have the rest. */
  private static final int MOST = 6;

  private Answers() {}

  static List<String> of(Results results, List<Section> sections) {
    if (!results.ranks() || sections.size() != 1) {
      return List.of();
    }
    Section section = sections.get(0);
    List<String> answers = new ArrayList<>();
    if (section.study().name().equals(StudyFacts.CUSTOM) && section.plotPanels().size() == 1) {
      List<Scenario> scenarios = section.plotPanels().get(0).scenarios();
      for (Scenario one : scenarios) {
        best(results, one.cells(), one::labelOf, one.first().workload().mainMetrics().get(0))
            .ifPresent(
                text -> answers.add((scenarios.size() == 1 ? "" : one.name() + ": ") + text));
      }
    } else if (section.study().name().equals(StudyFacts.DATA) && section.panels().size() == 1) {
      Panel panel = section.panels().get(0);
      smallest(panel).ifPresent(answers::add);
      for (List<CellResult> compared : panel.comparisons()) {
        best(results, compared, panel::labelOf, Metric.TIME)
            .ifPresent(text -> answers.add(panel.nameOf(compared) + ": " + text));
      }
    }
    return answers.size() > MOST ? List.of() : answers;
  }

  private static Optional<String> smallest(Panel panel) {
    return panel.cellsOf(Operation.WRITE).stream()
        .filter(CellResult::ok)
        .min(Comparator.comparingDouble(CellResult::diskBytes))
        .map(
            result ->
                "%s was smallest on disk: %s, or %s the bare keys and values."
                    .formatted(
                        panel.labelOf(result),
                        Formats.bytes(result.diskBytes()),
                        Formats.ratio(result.diskOverFlat())));
  }

  private static Optional<String> best(
      Results results, List<CellResult> cells, Function<CellResult, String> label, Metric metric) {
    Standings standings =
        Standings.of(results, cells, label, new Plot(Plot.Kind.FIGURE, null, metric));
    if (standings.rivals().isEmpty()) {
      return Optional.empty();
    }
    String leader = standings.leader().name();
    CellResult first =
        cells.stream()
            .filter(result -> label.apply(result).equals(leader))
            .findFirst()
            .orElseThrow();
    String figure = PlotNames.of(metric) + " was " + Formats.figure(first, Slice.WHOLE, metric);
    if (standings.rivals().size() == 1) {
      return Optional.of(leader + "'s " + figure + ".");
    }
    String verdict =
        standings.against(standings.rivals().get(1)).ratio().interval().isEmpty()
            ? "One round cannot confirm that lead; give the run more time or fewer stores."
            : standings.inWords("faster").orElseThrow();
    return Optional.of(
        "The %s %s, by %s. %s"
            .formatted(metric.higherIsBetter() ? "highest" : "lowest", figure, leader, verdict));
  }
}
