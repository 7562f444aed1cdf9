package dev.kvbench.report.pages;

import dev.kvbench.report.view.RatioMatrix;
import dev.kvbench.report.view.Table;
import dev.kvbench.report.view.View;
import dev.kvbench.report.words.Cautions;
import dev.kvbench.report.words.Standings;
import dev.kvbench.spec.Metric;
import dev.kvbench.spec.Plot;
import java.util.ArrayList;
import java.util.List;

/** One comparison of stores in a run, as the pages about one store or two need it. */
public record StoreComparison(String title, String detail, String link, Standings standings) {
  /**
   * Each scenario is judged by its first figures, its CPU and its disk. Others mostly repeat those.
   */
  private static final int MOST_FIGURES = 2;

  public static List<StoreComparison> in(List<StudyPart> parts, Cautions cautions) {
    List<StoreComparison> all = new ArrayList<>();
    for (StudyPart part : parts) {
      for (Scenario scenario : part.scenarios().stream().filter(StoreComparison::isFair).toList()) {
        for (Plot plot : judgedFigures(part, scenario)) {
          String title = PlotCharts.title(plot, part.scenarios(), scenario.name());
          String detail = part.study().name() + ": " + part.title();
          String link =
              part.plots().stream()
                  .filter(drawn -> drawn.kind() != Plot.Kind.SERIES && scenario.has(drawn))
                  .filter(
                      drawn ->
                          scenario
                              .rankable(new Plot(Plot.Kind.FIGURE, drawn.part(), drawn.metric()))
                              .equals(plot))
                  .findFirst()
                  .map(
                      drawn ->
                          View.linkToChart(
                              part.link(),
                              new PlotCharts(drawn, part.scenarios(), cautions).titleOf(scenario)))
                  .orElse(part.link());
          all.add(new StoreComparison(title, detail, link, scenario.standings(plot)));
        }
      }
    }
    return all;
  }

  private static List<Plot> judgedFigures(StudyPart part, Scenario scenario) {
    List<Plot> judged =
        part.rankedFigures(scenario).stream()
            .filter(plot -> scenario.standings(plot).judged())
            .filter(plot -> scenario.standings(plot).measured().size() > 1)
            .toList();
    return judged.stream()
        .filter(
            plot ->
                judged.indexOf(plot) < MOST_FIGURES
                    || plot.metric() == Metric.CPU
                    || plot.metric() == Metric.DISK)
        .toList();
  }

  /** After a kill, a store that lost its writes opens sooner, so that time is no win. */
  private static boolean isFair(Scenario scenario) {
    return scenario.comparesStores() && scenario.cells().get(0).cell().crash().isEmpty();
  }

  public RatioMatrix matrix() {
    return new StandingsViews(standings)
        .matrix(title, detail, link, standings.comparison()::between);
  }

  Table.Field asLink() {
    return Table.Field.link(title, detail, link);
  }
}
