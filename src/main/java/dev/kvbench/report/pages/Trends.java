package dev.kvbench.report.pages;

import com.google.common.collect.Maps;
import com.google.common.collect.Streams;
import dev.kvbench.compare.History;
import dev.kvbench.compare.Snapshot;
import dev.kvbench.comparison.Direction;
import dev.kvbench.comparison.Figure;
import dev.kvbench.report.view.Block;
import dev.kvbench.report.view.Finding;
import dev.kvbench.report.view.LineChart;
import dev.kvbench.report.view.Page;
import dev.kvbench.report.view.Table;
import dev.kvbench.report.view.TableBuilder;
import dev.kvbench.report.words.Amounts;
import dev.kvbench.report.words.Formats;
import dev.kvbench.report.words.Words;
import dev.kvbench.stats.Estimate;
import dev.kvbench.stats.Groups;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Each figure across more than two runs. */
public record Trends(History history) {
  /** A page with more would be slow to open. */
  private static final int MOST_CHARTS = 48;

  public List<Page> pages() {
    List<Map<Object, Figure>> runs = history.snapshots().stream().map(Snapshot::byKey).toList();
    Map<Object, Figure> all = new LinkedHashMap<>();
    runs.forEach(run -> Maps.filterValues(run, Figure::usable).forEach(all::putIfAbsent));
    List<Page> pages = new ArrayList<>();
    for (List<Figure> alike :
        Groups.of(List.copyOf(all.values()), figure -> figure.name().heading())) {
      List<List<Figure>> charts =
          Groups.of(alike, one -> List.of(one.name().work(), one.metric(), one.unit()));
      pages.addAll(
          Words.numbered(
              alike.get(0).name().heading(),
              charts,
              MOST_CHARTS,
              (part, some) -> page(part, some, runs)));
    }
    return pages;
  }

  private Finding chart(List<Figure> rivals, List<Map<Object, Figure>> runs) {
    Figure first = rivals.get(0);
    return new Finding(
        (first.name().work() + " " + first.metric()).strip(),
        Direction.of(first.metric()) + " is better.",
        new LineChart(
            Amounts.axisOf(first.unit()),
            null,
            history.snapshots().stream().map(run -> new LineChart.Tick(0, run.name())).toList(),
            rivals.stream()
                .map(
                    figure ->
                        new LineChart.Line(
                            figure.name().store(),
                            figure.name().store(),
                            runs.stream().map(run -> point(run.get(figure.key()))).toList()))
                .toList()));
  }

  private Page page(String part, List<List<Figure>> charts, List<Map<Object, Figure>> runs) {
    TableBuilder<Figure> table =
        Table.of(charts.stream().flatMap(List::stream).toList()).text("Figure", Figure::title);
    Streams.forEachPair(
        history.snapshots().stream(),
        runs.stream(),
        (run, own) -> table.number(run.name(), figure -> point(own.get(figure.key())).text()));
    List<Finding> findings = charts.stream().map(rivals -> chart(rivals, runs)).toList();
    return new Page(
        part, "Trends", List.of(new Block.Findings(findings), new Block.Summary(table.build())));
  }

  private static LineChart.Point point(@Nullable Figure figure) {
    if (figure == null || !figure.usable()) {
      return new LineChart.Point(null, figure == null ? "not there" : figure.status());
    }
    Estimate mean = figure.estimate();
    return new LineChart.Point(
        mean.value(), Amounts.of(mean.value(), figure.unit()) + Formats.margin(mean));
  }
}
