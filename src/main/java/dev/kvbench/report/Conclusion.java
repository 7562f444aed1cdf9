package dev.kvbench.report;

import static java.util.stream.Collectors.joining;

import com.google.common.collect.Lists;
import dev.kvbench.result.BaselineComparison;
import dev.kvbench.result.Results;
import dev.kvbench.result.Tuning;
import dev.kvbench.result.VersionSeries;
import dev.kvbench.spec.Workload;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/**
 * What a run or a study found on the question that it was asked.
 *
 * @param answers the sentences that lead the report
 * @param pieces what stands behind them, at the top of the report or the study
 */
public record Conclusion(List<String> answers, List<Page.Piece> pieces) {
  static final Conclusion NONE = new Conclusion(List.of(), List.of());

  /** On a baseline, on versions and on tuning. */
  static Conclusion of(Results results) {
    List<Conclusion> parts = new ArrayList<>();
    Tuning tuning = results.run().tuning();
    BaselineComparison.of(results)
        .ifPresent(
            comparison ->
                parts.add(
                    tuning == null
                        ? new BaselineSummary(comparison).conclusion()
                        : new TuningSummary(comparison, tuning).conclusion()));
    for (VersionSeries series : results.run().versions()) {
      parts.add(new VersionSteps(results, series).conclusion());
      parts.add(new VersionFiles(results, series).conclusion());
    }
    return joined(parts);
  }

  /** On capacity. */
  static Conclusion of(Section section) {
    List<Conclusion> parts = new ArrayList<>();
    // A smoketest's figures are noise, so they decide nothing.
    if (section.results().ranks()) {
      List<PlotPanel> panels = section.plotPanels();
      for (PlotPanel panel : panels) {
        List<Scenario> scenarios = panel.scenarios();
        for (Scenario scenario : scenarios) {
          String subject =
              Stream.of(
                      panels.size() == 1 ? "" : panel.title(),
                      scenarios.size() == 1 ? "" : scenario.name())
                  .filter(part -> !part.isEmpty())
                  .collect(joining(", "));
          Workload workload = scenario.first().workload();
          if (workload.searches()) {
            parts.add(new HighestRates(scenario).conclusion().about(subject));
          } else if (!workload.slo().isEmpty()) {
            parts.add(new ServiceLevels(scenario).conclusion().about(subject));
          }
          if (workload.soak()) {
            parts.add(new MemoryGrowth(scenario).conclusion().about(subject));
          }
        }
      }
      parts.addAll(Projections.of(section));
    }
    return joined(parts);
  }

  private static Conclusion joined(List<Conclusion> parts) {
    return new Conclusion(
        parts.stream().flatMap(part -> part.answers.stream()).toList(),
        parts.stream().flatMap(part -> part.pieces.stream()).toList());
  }

  /** The same, with what tells it from the others of its study. That may be empty. */
  Conclusion about(String subject) {
    return subject.isEmpty()
        ? this
        : new Conclusion(
            Lists.transform(answers, answer -> subject + ": " + answer),
            Stream.concat(Stream.of(new Page.Subheading(subject)), pieces.stream()).toList());
  }
}
