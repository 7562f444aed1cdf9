package dev.kvbench.report;

import com.google.common.collect.Maps;
import dev.kvbench.compare.Figure;
import dev.kvbench.compare.History;
import dev.kvbench.compare.Snapshot;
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
  List<Page.Piece> pieces() {
    List<Map<Object, Figure>> runs = history.snapshots().stream().map(Snapshot::byKey).toList();
    Map<Object, Figure> all = new LinkedHashMap<>();
    runs.forEach(run -> Maps.filterValues(run, Figure::usable).forEach(all::putIfAbsent));
    List<String> stores =
        all.values().stream().map(figure -> figure.name().store()).distinct().toList();
    List<Page.Piece> pieces = new ArrayList<>(List.of(new Page.Heading("Trends")));
    for (List<Figure> alike :
        Groups.of(List.copyOf(all.values()), figure -> figure.name().heading())) {
      pieces.add(new Page.Subheading(alike.get(0).name().heading()));
      pieces.add(
          new Page.Drawings(
              Groups.of(
                      alike,
                      figure ->
                          List.of(figure.name().work(), figure.name().metric(), figure.unit()))
                  .stream()
                  .<Drawing>map(rivals -> chart(rivals, runs, stores))
                  .toList()));
      pieces.add(new Page.Grid(table(alike, runs)));
    }
    return pieces;
  }

  private LineChart chart(
      List<Figure> rivals, List<Map<Object, Figure>> runs, List<String> stores) {
    Figure first = rivals.get(0);
    return new LineChart(
        (first.name().work() + " " + first.name().metric()).strip(),
        (first.higherIsBetter() ? "Higher" : "Lower") + " is better.",
        Amounts.axisOf(first.unit()),
        null,
        history.snapshots().stream().map(run -> new LineChart.Step(0, run.name())).toList(),
        rivals.stream()
            .map(
                figure ->
                    new LineChart.Line(
                        figure.name().store(),
                        stores.indexOf(figure.name().store()),
                        runs.stream().map(run -> point(run.get(figure.key()))).toList()))
            .toList());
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
