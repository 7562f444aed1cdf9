package dev.kvbench.report.pages;

import dev.kvbench.question.recovery.Kills;
import dev.kvbench.report.view.RatioMatrix;
import dev.kvbench.report.view.Table;
import dev.kvbench.report.view.View;
import dev.kvbench.report.words.Standings;
import dev.kvbench.spec.Plot;
import java.util.ArrayList;
import java.util.List;

/** One comparison of stores in a run, as the pages about one store or two need it. */
public record StoreComparison(String title, String detail, String link, Standings standings) {
  /** Each scenario is judged by its first figures. Further ones mostly repeat those. */
  private static final int MOST_FIGURES = 2;

  public static List<StoreComparison> in(List<StudyPart> parts) {
    List<StoreComparison> all = new ArrayList<>();
    for (StudyPart part : parts) {
      for (Scenario scenario : part.scenarios().stream().filter(StoreComparison::isFair).toList()) {
        for (Plot plot : judgedFigures(part, scenario)) {
          String title = PlotCharts.title(plot, part.scenarios(), scenario.name());
          String detail = part.study().name() + ": " + part.title();
          String link = View.linkToChart(part.link(), title);
          all.add(new StoreComparison(title, detail, link, scenario.standings(plot)));
        }
      }
    }
    return all;
  }

  private static List<Plot> judgedFigures(StudyPart part, Scenario scenario) {
    return part.rankedFigures(scenario).stream()
        .filter(plot -> scenario.standings(plot).judged())
        .filter(plot -> scenario.standings(plot).measured().size() > 1)
        .limit(MOST_FIGURES)
        .toList();
  }

  /** After a kill, a store that lost its writes opens sooner, so that time is no win. */
  private static boolean isFair(Scenario scenario) {
    return scenario.comparesStores() && Kills.writerOf(scenario.cells().get(0)).isEmpty();
  }

  public RatioMatrix matrix() {
    return new StandingsViews(standings)
        .matrix(title, detail, link, standings.comparison()::between);
  }

  Table.Field asLink() {
    return Table.Field.link(title, detail, link);
  }
}
