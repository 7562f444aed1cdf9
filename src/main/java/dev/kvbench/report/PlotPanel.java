package dev.kvbench.report;

import dev.kvbench.result.CellResult;
import dev.kvbench.result.Results;
import dev.kvbench.result.StudyFacts;
import dev.kvbench.spec.DataShape;
import dev.kvbench.spec.Metric;
import dev.kvbench.spec.Plot;
import dev.kvbench.stats.Groups;
import dev.kvbench.text.Counts;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/** A study that names its own charts, for one choice of keys, order and value size. */
public record PlotPanel(Results results, StudyFacts study, List<CellResult> cells) {
  /** Charts that stand side by side. The heading may be empty. */
  public record Gallery(String heading, List<Drawing> charts) {}

  public String title() {
    List<DataShape> shapes =
        cells.stream()
            .map(result -> result.cell().data())
            .distinct()
            .sorted(Comparator.comparingLong(DataShape::entries))
            .toList();
    DataShape data = shapes.get(0);
    return shapes.size() == 1
        ? data.toString()
        : "%s keys, %s order, %s to %s x %s"
            .formatted(
                data.keys(),
                data.order(),
                Counts.format(data.entries()),
                Counts.format(shapes.get(shapes.size() - 1).entries()),
                Formats.valueSize(data));
  }

  /** What a reader must know to trust the comparison. */
  public List<String> notes() {
    return Stream.concat(
            Stream.concat(
                PlotNotes.of(this).stream(), new TrafficWarnings(results, cells).all().stream()),
            Stream.of(
                new FairnessNotes(results).corruptionRisk(cells),
                new FairnessNotes(results).touchedValues(cells),
                new TimingNotes(results).on(cells),
                new Bridges(results).noteOn(cells),
                new Machines(results).of(cells)))
        .filter(note -> !note.isEmpty())
        .toList();
  }

  /** A row of charts for each plot or, where there is one scenario, for each kind of plot. */
  public List<Gallery> galleries() {
    List<Scenario> scenarios = scenarios();
    boolean single = scenarios.size() == 1;
    List<Gallery> galleries = new ArrayList<>();
    for (List<Plot> plots : Groups.of(study.charts(), plot -> single ? plot.kind() : plot)) {
      List<Drawing> charts =
          plots.stream()
              .flatMap(plot -> new PlotCharts(plot, scenarios).charts().stream())
              .toList();
      if (!charts.isEmpty()) {
        galleries.add(new Gallery(single ? "" : PlotNames.heading(plots.get(0)), charts));
      }
    }
    return galleries;
  }

  public List<Finding> findings() {
    return Stream.concat(recovery().findings().stream(), PlotFindings.of(this).stream()).toList();
  }

  public RecoverySummary recovery() {
    return RecoverySummary.of(results, cells);
  }

  /** What each varied setting does to each store, for the study's first two figures. */
  public List<Effects> effects() {
    return figures().stream()
        .limit(2)
        .filter(plot -> results.ranks() || !PlotNames.isSpeed(plot.metric()))
        // Between levels, that would only reflect how much was written before the kill.
        .filter(plot -> plot.metric() != Metric.FIRST_READ || recovery().cells().isEmpty())
        .map(plot -> new Effects(this, plot))
        .toList();
  }

  public PlotTables tables() {
    return new PlotTables(this);
  }

  List<Scenario> scenarios() {
    return Scenario.of(results, cells);
  }

  /** The plots that are one figure for each cell. */
  List<Plot> figures() {
    return study.charts().stream()
        .filter(plot -> plot.kind() != Plot.Kind.SERIES)
        .map(plot -> new Plot(Plot.Kind.FIGURE, plot.part(), plot.metric()))
        .distinct()
        .toList();
  }
}
