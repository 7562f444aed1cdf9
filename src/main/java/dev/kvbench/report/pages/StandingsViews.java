package dev.kvbench.report.pages;

import dev.kvbench.report.view.Claim;
import dev.kvbench.report.view.RatioMatrix;
import dev.kvbench.report.view.RowChart;
import dev.kvbench.report.view.Table;
import dev.kvbench.report.view.TableBuilder;
import dev.kvbench.report.words.Advice;
import dev.kvbench.report.words.Cautions;
import dev.kvbench.report.words.Formats;
import dev.kvbench.report.words.PlotNames;
import dev.kvbench.report.words.Rival;
import dev.kvbench.report.words.Standings;
import dev.kvbench.report.words.StandingsSummary;
import dev.kvbench.result.CellResult;
import dev.kvbench.spec.Metric;
import dev.kvbench.spec.Slice;
import dev.kvbench.stats.Change;
import dev.kvbench.stats.Estimate;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.stream.Stream;

/** One comparison as a table, as a chart, and as the ratios of all its pairs. */
record StandingsViews(Standings standings) {
  /** Who won, with the table that bears it out. */
  Claim claim(Cautions cautions) {
    StandingsSummary summary = new StandingsSummary(standings, cautions);
    return new Claim(summary.text(), summary.caution(), List.of(table()));
  }

  /** Which rival to use. {@code work} follows "For". */
  Claim advice(String work, Cautions cautions) {
    StandingsSummary summary = new StandingsSummary(standings, cautions.forChoosing());
    Advice advice = new Advice(summary);
    return new Claim(
        advice.text(work),
        summary.caution(),
        Stream.concat(Stream.of(table()), advice.tables().stream()).toList());
  }

  Table table() {
    Metric metric = standings.metric();
    TableBuilder<Rival> table =
        Table.of(standings.bestFirst(), Rival::id)
            .text("Store", Rival::name)
            .number(PlotNames.of(metric), this::figureOf)
            .number(
                "95% interval",
                ifMeasured(
                    rival ->
                        Formats.interval(rival.estimate(), value -> Formats.value(metric, value))));
    if (standings.judged() && standings.measured().size() > 1) {
      table
          .number("Behind the first", ifBehind(ratio -> Formats.ratio(ratio.value())))
          .number(
              "Its " + standings.intervalName(),
              ifBehind(ratio -> Formats.interval(ratio, Formats::ratio)))
          .text("Verdict", ifMeasured(this::verdictOn));
    }
    if (metric == Metric.TIME
        && standings.measured().stream().anyMatch(rival -> bridgeOf(rival).isPresent())) {
      table.number("Of which the bridge", ifMeasured(rival -> bridgeOf(rival).orElse("")));
    }
    return table.build();
  }

  /** Where it has none, its status. */
  private String figureOf(Rival rival) {
    return rival.figure().isPresent() ? standings.figureOf(rival) : rival.status();
  }

  private static Function<Rival, String> ifMeasured(Function<Rival, String> text) {
    return rival -> rival.figure().isPresent() ? text.apply(rival) : "";
  }

  private Function<Rival, String> ifBehind(Function<Estimate, String> text) {
    return ifMeasured(
        rival -> standings.isFirst(rival) ? "" : text.apply(standings.againstBest(rival).cost()));
  }

  /** What crossing into Rust or Go took, for a figure of one cell. */
  private static Optional<String> bridgeOf(Rival rival) {
    return rival.cells().stream()
        .findFirst()
        .filter(only -> rival.cells().size() == 1)
        .flatMap(result -> result.ranked(Slice.WHOLE, Metric.BRIDGE))
        .map(rounds -> Formats.time(rounds.estimate().value()));
  }

  /** Against the first. */
  private String verdictOn(Rival rival) {
    if (standings.isFirst(rival)) {
      return "first";
    }
    return switch (standings.againstBest(rival).difference()) {
      case WORSE -> "behind";
      case EQUIVALENT -> "less than 5% apart";
      // A rival can be ahead in the rounds they share only if the run was stopped between them.
      case BETTER, INCONCLUSIVE -> "inconclusive";
    };
  }

  /** {@code ofPass} is whether it shows the times of a bulk pass. */
  RowChart chart(boolean ofPass, List<Double> span) {
    return new RowChart(
        Formats.axisOf(standings.metric()),
        span,
        null,
        standings.groupsFamilies(),
        standings.listed().stream()
            .map(
                rival ->
                    rival.figure().isPresent()
                        ? row(rival, ofPass)
                        : RowChart.Row.absent(rival.name(), rival.id(), rival.reason()))
            .toList());
  }

  private RowChart.Row row(Rival rival, boolean ofPass) {
    RowChart.Row row =
        RowChart.Row.of(rival.name(), rival.id(), rival.estimate(), standings.figureOf(rival));
    CellResult result = rival.cells().get(0);
    return ofPass && result.has(Slice.WHOLE, Metric.SETTLE)
        ? row.withUnsettled(result.timeBeforeSettling().estimate().value())
        : row;
  }

  /**
   * {@code change} gives the one over the other, with the interval that suits how the pairs are
   * read.
   */
  RatioMatrix matrix(
      String title, String detail, String link, BiFunction<Rival, Rival, Change> change) {
    List<Rival> measured = standings.measured();
    List<List<RatioMatrix.Ratio>> ratios = new ArrayList<>();
    for (int place = 0; standings.judged() && place < measured.size(); place++) {
      Rival rival = measured.get(place);
      ratios.add(
          measured.subList(0, place).stream()
              .map(ahead -> ratioOf(change.apply(rival, ahead)))
              .toList());
    }
    return new RatioMatrix(
        title,
        detail,
        link,
        standings.intervalName(),
        Formats.axisOf(standings.metric()),
        standings.bestFirst().stream().map(this::entryOf).toList(),
        ratios);
  }

  /** It has no name where that is the store's label, which the page has once. */
  private RatioMatrix.Entry entryOf(Rival rival) {
    return new RatioMatrix.Entry(
        rival.id(),
        rival.name().equals(rival.store().label()) ? "" : rival.name(),
        rival.figure().map(rounds -> (float) rounds.estimate().value()).orElse(null),
        figureOf(rival),
        rival.cause());
  }

  private static RatioMatrix.Ratio ratioOf(Change change) {
    Estimate ratio = change.cost();
    return new RatioMatrix.Ratio(
        (float) ratio.value(),
        ratio.interval().map(range -> (float) range.low()).orElse(null),
        ratio.interval().map(range -> (float) range.high()).orElse(null),
        change.difference().toString());
  }
}
