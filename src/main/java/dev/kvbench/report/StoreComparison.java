package dev.kvbench.report;

import dev.kvbench.report.view.RatioMatrix;
import dev.kvbench.report.view.View;
import java.util.ArrayList;
import java.util.List;

/** One comparison of stores in a run, as the pages about one store or two need it. */
record StoreComparison(String title, String detail, String link, Standings standings) {
  /** Each scenario is judged by its first figures. Further ones mostly repeat those. */
  private static final int MOST_FIGURES = 2;

  static List<StoreComparison> in(List<StudyPart> parts) {
    List<StoreComparison> all = new ArrayList<>();
    for (StudyPart part : parts) {
      for (Scenario scenario : part.scenarios().stream().filter(StoreComparison::isFair).toList()) {
        part.rankedFigures(scenario).stream()
            .filter(
                plot ->
                    scenario.standings(plot).judged()
                        && scenario.standings(plot).measured().size() > 1)
            .limit(MOST_FIGURES)
            .forEach(
                plot -> {
                  String title = PlotCharts.title(plot, part.scenarios(), scenario.name());
                  all.add(
                      new StoreComparison(
                          title,
                          part.study().name() + ": " + part.title(),
                          View.linkToChart(part.link(), title),
                          scenario.standings(plot)));
                });
      }
    }
    return all;
  }

  /** After a kill, a store that lost its writes opens sooner, so that time is no win. */
  private static boolean isFair(Scenario scenario) {
    return scenario.comparesStores() && RecoverySummary.killOf(scenario.cells().get(0)).isEmpty();
  }

  RatioMatrix matrix() {
    return new StandingsViews(standings).matrix(title, detail, link);
  }
}
