package dev.kvbench.report;

import dev.kvbench.report.view.RatioMatrix;
import dev.kvbench.report.view.RowChart;
import dev.kvbench.report.view.Table;
import dev.kvbench.result.CellResult;
import dev.kvbench.spec.Metric;
import dev.kvbench.spec.Slice;
import dev.kvbench.stats.Comparison;
import dev.kvbench.stats.Estimate;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** One comparison as a table, as a chart, and as the ratios of all its pairs. */
record StandingsViews(Standings standings) {
  Table table() {
    List<Table.Column> columns =
        new ArrayList<>(
            List.of(
                Table.text("Store"),
                Table.number(PlotNames.of(standings.metric())),
                Table.number("95% interval")));
    boolean compares = standings.judged() && standings.measured().size() > 1;
    if (compares) {
      columns.addAll(
          List.of(
              Table.number("Behind the first"),
              Table.number("Its 95% interval"),
              Table.text("Verdict")));
    }
    boolean bridged =
        standings.metric() == Metric.TIME
            && standings.measured().stream().anyMatch(rival -> bridgeOf(rival).isPresent());
    if (bridged) {
      columns.add(Table.number("Of which the bridge"));
    }
    List<Table.Row> rows = new ArrayList<>();
    for (Rival rival : standings.measured()) {
      List<String> row =
          new ArrayList<>(
              List.of(
                  rival.name(),
                  standings.figureOf(rival),
                  Formats.interval(
                      rival.estimate(), value -> Formats.value(standings.metric(), value))));
      if (compares) {
        Estimate ratio = standings.againstBest(rival).ratio();
        row.addAll(
            rows.isEmpty()
                ? List.of("", "", "first")
                : List.of(
                    Formats.ratio(ratio.value()),
                    Formats.interval(ratio, Formats::ratio),
                    verdictOn(rival)));
      }
      if (bridged) {
        row.add(bridgeOf(rival).orElse(""));
      }
      rows.add(Table.Row.of(rival.store().id(), row));
    }
    for (Rival rival : standings.absent()) {
      rows.add(
          Table.Row.of(
              rival.store().id(),
              Stream.concat(
                      Stream.of(rival.name(), rival.status()),
                      Collections.nCopies(columns.size() - 2, "").stream())
                  .toList()));
    }
    return new Table("", columns, rows);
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
    return switch (standings.againstBest(rival).verdict()) {
      case SLOWER -> "behind";
      case EQUIVALENT -> "less than 5% apart";
      // A rival can be ahead in the rounds they share only if the run was stopped between them.
      case FASTER, INCONCLUSIVE -> "inconclusive";
    };
  }

  /** {@code entries} are those of a whole pass, or 0 where the work is no pass. */
  RowChart chart(long entries, List<Double> span) {
    return new RowChart(
        Formats.axisOf(standings.metric()),
        entries,
        span,
        null,
        standings.folds(),
        standings.listed().stream()
            .map(
                rival ->
                    rival.figure().isPresent()
                        ? row(rival, entries > 0)
                        : RowChart.Row.absent(rival.name(), rival.store().id(), rival.reason()))
            .toList());
  }

  private RowChart.Row row(Rival rival, boolean ofPass) {
    RowChart.Row row =
        RowChart.Row.of(
            rival.name(), rival.store().id(), rival.estimate(), standings.figureOf(rival));
    CellResult result = rival.cells().get(0);
    return ofPass && result.has(Slice.WHOLE, Metric.SETTLE)
        ? row.withUnsettled(result.rounds(Metric.TIME).estimate().value())
        : row;
  }

  RatioMatrix matrix(String title, String detail, String link) {
    List<Rival> measured = standings.measured();
    List<List<RatioMatrix.Ratio>> ratios = new ArrayList<>();
    for (int place = 0; standings.judged() && place < measured.size(); place++) {
      Rival rival = measured.get(place);
      ratios.add(
          measured.subList(0, place).stream()
              .map(ahead -> ratioOf(standings.of(rival, ahead)))
              .toList());
    }
    return new RatioMatrix(
        title,
        detail,
        link,
        Formats.axisOf(standings.metric()),
        Stream.concat(
                measured.stream()
                    .map(
                        rival ->
                            new RatioMatrix.Entry(
                                rival.store().id(),
                                ownName(rival),
                                (float) rival.estimate().value(),
                                standings.figureOf(rival),
                                "")),
                standings.absent().stream()
                    .map(
                        rival ->
                            new RatioMatrix.Entry(
                                rival.store().id(),
                                ownName(rival),
                                null,
                                rival.status(),
                                rival.cause())))
            .toList(),
        ratios);
  }

  /** Empty where it is the store's label, which the page has once. */
  private static String ownName(Rival rival) {
    return rival.name().equals(rival.store().label()) ? "" : rival.name();
  }

  private static RatioMatrix.Ratio ratioOf(Comparison comparison) {
    Estimate ratio = comparison.ratio();
    return new RatioMatrix.Ratio(
        (float) ratio.value(),
        ratio.interval().map(range -> (float) range.low()).orElse(null),
        ratio.interval().map(range -> (float) range.high()).orElse(null),
        switch (comparison.verdict()) {
          case SLOWER -> "worse";
          case FASTER -> "better";
          case EQUIVALENT -> "equivalent";
          case INCONCLUSIVE -> "inconclusive";
        });
  }
}
