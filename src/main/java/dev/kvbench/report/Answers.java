package dev.kvbench.report;

import static java.util.stream.Collectors.joining;

import com.google.common.collect.Lists;
import dev.kvbench.result.CellResult;
import dev.kvbench.result.Results;
import dev.kvbench.result.StudyFacts;
import dev.kvbench.spec.Metric;
import dev.kvbench.spec.Operation;
import dev.kvbench.spec.Plot;
import dev.kvbench.spec.Slice;
import dev.kvbench.text.Counts;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/** The first lines of a report on a user's own traffic or data, which say who did best. */
final class Answers {

  /** More would no longer be read at a glance. The findings have the rest. */
  private static final int MOST = 6;

  private static final int LEADERS = 3;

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
                "%s was smallest on disk: %s for %s, or %s the bare keys and values."
                    .formatted(
                        panel.labelOf(result),
                        Formats.bytes(result.diskBytes()),
                        Counts.of(result.cell().data().entries(), "row"),
                        Formats.ratio(result.diskOverFlat())));
  }

  private static Optional<String> best(
      Results results, List<CellResult> cells, Function<CellResult, String> label, Metric metric) {
    Standings standings =
        Standings.of(results, cells, label, new Plot(Plot.Kind.FIGURE, null, metric));
    if (standings.rivals().isEmpty()) {
      return Optional.empty();
    }
    Map<String, String> figures = new HashMap<>();
    cells.stream()
        .filter(CellResult::ok)
        .forEach(
            result ->
                figures.put(label.apply(result), Formats.figure(result, Slice.WHOLE, metric)));
    List<String> names = Lists.transform(standings.rivals(), Standings.Rival::name);
    String leader = names.get(0);
    if (names.size() == 1) {
      return Optional.of(
          "The %s of %s was %s.".formatted(PlotNames.of(metric), leader, figures.get(leader)));
    }
    String extreme =
        "%s %s".formatted(metric.higherIsBetter() ? "highest" : "lowest", PlotNames.of(metric));
    // The verdict comes first, so that nobody takes an unconfirmed lead for a win.
    if (standings.against(standings.rivals().get(1)).ratio().interval().isPresent()) {
      return Optional.of(
          "%s The %s was %s, by %s."
              .formatted(
                  standings.inWords("faster").orElseThrow(), extreme, figures.get(leader), leader));
    }
    return Optional.of(
        "In one round, which confirms no lead, the %s was that of %s. To confirm it, name these in --store or allow more time."
            .formatted(
                extreme,
                names.stream()
                    .limit(LEADERS)
                    .map(name -> name + " (" + figures.get(name) + ")")
                    .collect(joining(", then "))));
  }
}
