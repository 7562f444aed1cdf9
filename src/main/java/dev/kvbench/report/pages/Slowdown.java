package dev.kvbench.report.pages;

import dev.kvbench.diagnosis.SeriesChange;
import dev.kvbench.report.view.Axis;
import dev.kvbench.report.view.Block;
import dev.kvbench.report.view.Claim;
import dev.kvbench.report.view.Finding;
import dev.kvbench.report.view.RowChart;
import dev.kvbench.report.view.Table;
import dev.kvbench.report.words.Formats;
import dev.kvbench.report.words.PlotNames;
import dev.kvbench.report.words.Words;
import dev.kvbench.report.words.WorkWords;
import dev.kvbench.spec.Action;
import dev.kvbench.spec.Operation;
import dev.kvbench.spec.Plot;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Which stores got slower while they grew, or while their deletes piled up. */
record Slowdown(Scenario scenario, Plot plot, List<SeriesChange> changes) {
  private static final double LEAST = 1.25;
  private static final int MOST_NAMED = 4;

  /** Empty unless the study follows one such work over time. */
  static Optional<Conclusion> of(StudyPart part) {
    Scenario scenario = part.scenarios().get(0);
    boolean wears =
        scenario.first().operation() == Operation.GROW
            || scenario
                .first()
                .traffic()
                .filter(traffic -> traffic.mix().has(Action.DELETE))
                .isPresent();
    return part.plots().stream()
        .filter(
            plot ->
                wears
                    && part.scenarios().size() == 1
                    && part.results().isBenchmark()
                    && !part.study().ownTraffic())
        .filter(plot -> plot.kind() == Plot.Kind.SERIES && PlotNames.isSpeed(plot.metric()))
        .findFirst()
        .map(
            plot ->
                new Slowdown(
                    scenario,
                    plot,
                    scenario.cells().stream()
                        .flatMap(result -> SeriesChange.slowdownOf(result, plot).stream())
                        .sorted(Comparator.comparingDouble(change -> -change.ratio()))
                        .toList()))
        .filter(slowdown -> !slowdown.changes.isEmpty())
        .map(Slowdown::conclusion);
  }

  private Conclusion conclusion() {
    Predicate<SeriesChange> slowed =
        change -> Collections.min(change.rounds().byRound().values()) >= LEAST;
    Predicate<SeriesChange> kept =
        change -> Collections.max(change.rounds().byRound().values()) < LEAST;
    Function<SeriesChange, String> withRatio =
        change -> labelOf(change) + " (" + Formats.ratio(change.ratio()) + ")";
    Table table =
        Table.of(changes, change -> change.result().store())
            .text("Store", this::labelOf)
            .number("Slowdown", change -> Formats.ratio(change.ratio()))
            .number(
                "95% interval",
                change -> Formats.interval(change.rounds().estimate(), Formats::ratio))
            .text(
                "By a quarter or more",
                change ->
                    slowed.test(change)
                        ? "in every round"
                        : kept.test(change) ? "in no round" : "in some rounds")
            .build();
    Claim answer =
        new Claim(
            Words.sentences(
                Stream.of(
                    changes.stream().anyMatch(slowed)
                        ? naming("%s slowed down in every round.", slowed, withRatio)
                        : "No store slowed down by a quarter in every round.",
                    naming("%s did in some rounds.", slowed.or(kept).negate(), withRatio),
                    naming("%s never slowed by a quarter.", kept, this::labelOf))),
            table);
    RowChart chart =
        new RowChart(
            Axis.RATIO,
            1.0,
            changes.stream()
                .map(
                    change ->
                        RowChart.Row.of(
                            labelOf(change),
                            change.result().store(),
                            change.rounds().estimate(),
                            Formats.ratio(change.ratio())))
                .toList());
    return new Conclusion(
        answer,
        new Block.Findings(
            new Finding(
                "slowdown",
                "by %s, in the last quarter of a round against the first."
                        .formatted(PlotNames.of(plot))
                    + WorkWords.ofChart(scenario.first()),
                chart,
                answer)),
        new Block.Terminal(table));
  }

  private String naming(
      String text, Predicate<SeriesChange> chosen, Function<SeriesChange, String> name) {
    List<String> names = changes.stream().filter(chosen).map(name).toList();
    return names.isEmpty() ? "" : text.formatted(Words.brief(names, MOST_NAMED, "and"));
  }

  private String labelOf(SeriesChange change) {
    return scenario.labelOf(change.result());
  }
}
