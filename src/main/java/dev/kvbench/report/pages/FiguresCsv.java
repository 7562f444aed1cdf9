package dev.kvbench.report.pages;

import com.google.common.collect.Streams;
import dev.kvbench.export.ResultsCsv;
import dev.kvbench.report.view.Axis;
import dev.kvbench.report.view.Block;
import dev.kvbench.report.view.Chart;
import dev.kvbench.report.view.LineChart;
import dev.kvbench.report.view.Page;
import dev.kvbench.report.view.ProbeChart;
import dev.kvbench.report.view.Ranking;
import dev.kvbench.report.view.RatioMatrix;
import dev.kvbench.report.view.RowChart;
import dev.kvbench.report.view.ScatterChart;
import dev.kvbench.report.view.View;
import java.io.IOException;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * {@code figures.csv}: every point of every chart. It is made from the charts, so it cannot lack
 * one.
 */
final class FiguresCsv {
  private static final String HEADER = "page,data,chart,row,store,at,value,low,high,unit";
  private static final MathContext DIGITS = new MathContext(5);

  /** {@code at} is its place on a line, or what it is a ratio to. */
  private record Point(
      String chart,
      String row,
      String store,
      String at,
      Axis axis,
      @Nullable Number value,
      @Nullable Number low,
      @Nullable Number high) {
    Point(String chart, String row, String store, String at, Axis axis, @Nullable Number value) {
      this(chart, row, store, at, axis, value, null, null);
    }
  }

  private FiguresCsv() {}

  static String render(List<View> views) throws IOException {
    List<Stream<String>> rows = new ArrayList<>();
    for (View view : views) {
      for (Page page : view.pages()) {
        page.allBlocks()
            .flatMap(FiguresCsv::pointsOf)
            .filter(point -> point.value != null)
            .forEach(
                point ->
                    rows.add(
                        ResultsCsv.row(
                            List.of(
                                view.id(),
                                page.part(),
                                point.chart,
                                point.row,
                                point.store,
                                point.at),
                            number(point.value),
                            number(point.low),
                            number(point.high),
                            unitOf(point.axis))));
      }
    }
    return ResultsCsv.render(HEADER, rows);
  }

  private static Stream<Point> pointsOf(Block block) {
    if (block instanceof Block.Findings grid) {
      return grid.findings().stream()
          .flatMap(finding -> pointsOf(finding.title(), finding.chart()));
    }
    if (block instanceof Ranking ranking) {
      return ranking.choices().stream().flatMap(choice -> pointsOf(choice.matrix()));
    }
    return block instanceof Block.SideBySide pairs
        ? pairs.comparisons().stream().flatMap(FiguresCsv::pointsOf)
        : Stream.empty();
  }

  private static Stream<Point> pointsOf(String title, Chart chart) {
    if (chart instanceof RowChart rows) {
      return rows.rows().stream()
          .flatMap(
              row ->
                  Stream.of(
                      new Point(
                          title,
                          row.label(),
                          row.store(),
                          row.detail(),
                          rows.axis(),
                          row.value(),
                          row.low(),
                          row.high()),
                      new Point(
                          title,
                          row.label(),
                          row.store(),
                          "without deferred work",
                          rows.axis(),
                          row.unsettled())));
    }
    if (chart instanceof LineChart lines) {
      return lines.rows().stream()
          .flatMap(
              line ->
                  Streams.zip(
                      lines.steps().stream(),
                      line.points().stream(),
                      (step, point) ->
                          new Point(
                              title,
                              line.label(),
                              line.store(),
                              step.name(),
                              lines.axis(),
                              point.value())));
    }
    if (chart instanceof ProbeChart probes) {
      return probes.rows().stream()
          .flatMap(
              row ->
                  row.dots().stream()
                      .map(
                          dot ->
                              new Point(
                                  title,
                                  row.label(),
                                  row.store(),
                                  dot.rate() + "/s",
                                  Axis.TIME,
                                  dot.latency())));
    }
    ScatterChart scatter = (ScatterChart) chart;
    return scatter.rows().stream()
        .flatMap(
            dot ->
                Stream.of(
                    new Point(
                        title,
                        dot.details().get(0),
                        dot.store(),
                        scatter.timeName(),
                        scatter.timeAxis(),
                        dot.time()),
                    new Point(
                        title,
                        dot.details().get(0),
                        dot.store(),
                        scatter.diskName(),
                        scatter.diskAxis(),
                        dot.disk())));
  }

  /** Each entry's figure, and its ratio to each better one. */
  private static Stream<Point> pointsOf(RatioMatrix matrix) {
    String title =
        matrix.detail().isEmpty() ? matrix.title() : matrix.title() + " (" + matrix.detail() + ")";
    return Stream.concat(
        matrix.entries().stream()
            .map(
                entry ->
                    new Point(
                        title, entry.name(), entry.store(), "", matrix.axis(), entry.value())),
        Streams.zip(
                matrix.entries().stream(),
                matrix.ratios().stream(),
                (entry, ratios) ->
                    Streams.zip(
                        matrix.entries().stream(),
                        ratios.stream(),
                        (ahead, ratio) ->
                            new Point(
                                title,
                                entry.name(),
                                entry.store(),
                                "behind " + ahead.store(),
                                Axis.RATIO,
                                ratio.value(),
                                ratio.low(),
                                ratio.high())))
            .flatMap(points -> points));
  }

  /** Counts and sizes keep all their digits. */
  private static String number(@Nullable Number value) {
    if (value == null || !Double.isFinite(value.doubleValue())) {
      return "";
    }
    BigDecimal exact = BigDecimal.valueOf(value.doubleValue());
    return (value.doubleValue() == Math.rint(value.doubleValue()) ? exact : exact.round(DIGITS))
        .stripTrailingZeros()
        .toPlainString();
  }

  private static String unitOf(Axis axis) {
    return switch (axis) {
      case TIME -> "ns";
      case BYTES -> "bytes";
      case RATE -> "ops/s";
      case RATIO, CHANGE, SHARE -> "ratio";
      case COUNT -> "count";
      case SECONDS -> "s";
    };
  }
}
