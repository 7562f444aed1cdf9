package dev.kvbench.report;

import com.google.common.collect.Lists;
import com.google.common.collect.Maps;
import dev.kvbench.compare.Figure;
import dev.kvbench.compare.History;
import dev.kvbench.compare.Snapshot;
import dev.kvbench.report.view.Block;
import dev.kvbench.report.view.Finding;
import dev.kvbench.report.view.LineChart;
import dev.kvbench.report.view.Page;
import dev.kvbench.report.view.Table;
import dev.kvbench.stats.Estimate;
import dev.kvbench.stats.Groups;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Each figure across more than two runs. */
record Trends(History history) {
  /** A page with more would be slow to open. */
  private static final int MOST_CHARTS = 48;

  List<Page> pages() {
    List<Map<Object, Figure>> runs = history.snapshots().stream().map(Snapshot::byKey).toList();
    Map<Object, Figure> all = new LinkedHashMap<>();
    runs.forEach(run -> Maps.filterValues(run, Figure::usable).forEach(all::putIfAbsent));
    List<Page> pages = new ArrayList<>();
    for (List<Figure> alike :
        Groups.of(List.copyOf(all.values()), figure -> figure.name().heading())) {
      List<List<List<Figure>>> chunks =
          Lists.partition(
              Groups.of(
                  alike,
                  figure -> List.of(figure.name().work(), figure.name().metric(), figure.unit())),
              MOST_CHARTS);
      for (int place = 0; place < chunks.size(); place++) {
        pages.add(
            new Page(
                Words.numbered(alike.get(0).name().heading(), place, chunks.size()),
                "Trends",
                List.of(
                    new Block.Findings(
                        chunks.get(place).stream().map(rivals -> chart(rivals, runs)).toList()),
                    new Block.Summary(
                        table(chunks.get(place).stream().flatMap(List::stream).toList(), runs)))));
      }
    }
    return pages;
  }

  private Finding chart(List<Figure> rivals, List<Map<Object, Figure>> runs) {
    Figure first = rivals.get(0);
    return new Finding(
        (first.name().work() + " " + first.name().metric()).strip(),
        (first.higherIsBetter() ? "higher" : "lower") + " is better.",
        new LineChart(
            Amounts.axisOf(first.unit()),
            null,
            history.snapshots().stream().map(run -> new LineChart.Step(0, run.name())).toList(),
            rivals.stream()
                .map(
                    figure ->
                        new LineChart.Line(
                            figure.name().store(),
                            figure.name().store(),
                            runs.stream().map(run -> point(run.get(figure.key()))).toList()))
                .toList()));
  }

  private Table table(List<Figure> figures, List<Map<Object, Figure>> runs) {
    return new Table(
        Stream.concat(
                Stream.of(Table.text("Cell")),
                history.snapshots().stream().map(run -> Table.number(run.name())))
            .toList(),
        figures.stream()
            .map(
                figure ->
                    Stream.concat(
                            Stream.of(figure.name().inTable()),
                            runs.stream().map(run -> point(run.get(figure.key())).text()))
                        .toList())
            .toList());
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
