package dev.kvbench.report.pages;

import dev.kvbench.comparison.Direction;
import dev.kvbench.report.view.Axis;
import dev.kvbench.report.view.Block;
import dev.kvbench.report.view.Claim;
import dev.kvbench.report.view.Finding;
import dev.kvbench.report.view.Page;
import dev.kvbench.report.view.RowChart;
import dev.kvbench.report.view.ScatterChart;
import dev.kvbench.report.view.Table;
import dev.kvbench.report.words.Cautions;
import dev.kvbench.report.words.Formats;
import dev.kvbench.report.words.PlotNames;
import dev.kvbench.report.words.Rival;
import dev.kvbench.report.words.Standings;
import dev.kvbench.report.words.WorkWords;
import dev.kvbench.spec.Operation;
import dev.kvbench.spec.Plot;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Speed against size on disk, for one data set. */
public record DiskPage(StudyPart part, Cautions cautions) {
  /** Empty unless it has the sizes of several stores after the same work. */
  public Optional<Page> page(List<Block.Link> sizeStudies) {
    Optional<Scenario> sized =
        part.passes().isPresent()
            ? part.find(Operation.WRITE)
            : part.scenarios().stream().findFirst().filter(any -> part.scenarios().size() == 1);
    return sized
        .filter(scenario -> scenario.comparesStores() && scenario.has(StudyPart.DISK))
        .map(scenario -> page(scenario, sizeStudies));
  }

  private Page page(Scenario sized, List<Block.Link> sizeStudies) {
    Standings sizes = sized.standings(StudyPart.DISK);
    Claim answer = new StandingsViews(sizes).claim(cautions).about("On disk");
    List<Finding> findings = new ArrayList<>();
    for (Scenario timed :
        part.passes().isEmpty()
            ? List.of(sized)
            : Stream.of(Operation.READ_KEY, Operation.WRITE)
                .flatMap(operation -> part.find(operation).stream())
                .toList()) {
      part.rankedFigures(timed).stream()
          .filter(plot -> PlotNames.isSpeed(plot.metric()))
          .findFirst()
          .ifPresent(plot -> findings.add(scatter(timed, plot, sizes)));
    }
    RowChart chart = new StandingsViews(sizes).chart(false, List.of());
    findings.add(
        new Finding(
            "size on disk",
            PlotNames.description(StudyPart.DISK) + WorkWords.ofChart(sized.first()),
            chart,
            answer));
    List<Block> blocks = new ArrayList<>(List.of(new Block.Findings(findings)));
    part.passes().flatMap(BulkPasses::storage).ifPresent(blocks::add);
    blocks.add(new Block.Links(sizeStudies));
    return new Page(
        part.title(), "What does speed cost on disk?", List.of(answer), part.notes(), blocks);
  }

  private static Finding scatter(Scenario timed, Plot plot, Standings sizes) {
    Standings times = timed.standings(plot);
    Map<String, Rival> sizeByName = new HashMap<>();
    sizes.measured().forEach(rival -> sizeByName.put(rival.name(), rival));
    List<ScatterChart.Dot> dots = new ArrayList<>();
    Map<Rival, Rival> drawn = new LinkedHashMap<>();
    double smallest = Double.MAX_VALUE;
    for (List<Rival> row : times.rows()) {
      Rival rival = row.get(0);
      Rival size = sizeByName.get(rival.name());
      if (size != null) {
        // The fastest come first, so a store that is no smaller than those before it is behind on
        // both.
        double bytes = size.estimate().value();
        dots.add(
            new ScatterChart.Dot(
                row.size() > 1 ? rival.store().family() : rival.name(),
                rival.id(),
                bytes >= smallest,
                bytes,
                rival.estimate().value(),
                List.of(rival.name(), times.figureOf(rival), sizes.figureOf(size))));
        drawn.put(rival, size);
        smallest = Math.min(smallest, bytes);
      }
    }
    Table table =
        Table.of(drawn.entrySet(), pair -> pair.getKey().id())
            .text("Store", pair -> pair.getKey().name())
            .number(PlotNames.of(plot), pair -> times.figureOf(pair.getKey()))
            .number("disk", pair -> sizes.figureOf(pair.getValue()))
            .build();
    return new Finding(
        timed.name() + " against disk",
        Direction.of(plot.metric())
            + " and further left is better. A hollow dot is behind another on both."
            + WorkWords.ofChart(timed.first()),
        new ScatterChart(
            PlotNames.of(plot), Formats.axisOf(plot.metric()), "size on disk", Axis.BYTES, dots),
        new Claim("", table));
  }
}
