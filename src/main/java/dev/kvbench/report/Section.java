package dev.kvbench.report;

import dev.kvbench.result.CellResult;
import dev.kvbench.result.Results;
import dev.kvbench.result.Rivals;
import dev.kvbench.result.StudyFacts;
import dev.kvbench.stats.Groups;
import java.util.List;
import java.util.Optional;

/** One study's part of the report. */
public record Section(Results results, StudyFacts study, List<CellResult> cells) {
  /** The views of a study that names its own charts. Any other has {@link #panels}. */
  public List<PlotPanel> plotPanels() {
    return Groups.of(
            study.charts().isEmpty() ? List.<CellResult>of() : cells,
            result ->
                List.of(
                    result.cell().data().withEntries(1),
                    RecoverySummary.killOf(result).isPresent()))
        .stream()
        .map(group -> new PlotPanel(results, study, group))
        .toList();
  }

  public List<Panel> panels() {
    return Rivals.panelsOf(study.charts().isEmpty() ? cells : List.of()).stream()
        .map(group -> new Panel(results, group))
        .toList();
  }

  /** A size-only study is read across its value sizes, not panel by panel. */
  public List<SizeSeries> sizeSeries() {
    return Groups.of(
            cells,
            result ->
                List.of(
                    result.cell().data().keys(),
                    result.cell().data().order(),
                    result.cell().labels()))
        .stream()
        .map(group -> new SizeSeries(results, group))
        .toList();
  }

  /** The costs of a size-only study, which has no panel to show them in. */
  public Optional<Table> costs() {
    CostTable costs = new CostTable();
    cells.forEach(
        result ->
            costs.add(
                results.store(result.cell().store()).label(),
                Formats.valueSize(result.cell().data()),
                result));
    return costs.table();
  }

  /** Which part of a merged run measured a size-only study. */
  public String measuredBy() {
    return study.sizeOnly() ? new Machines(results).of(cells) : "";
  }

  public Conclusion conclusion() {
    return Conclusion.of(this);
  }

  /** Why cells are unsupported, each reason once. */
  public List<String> unsupported() {
    return cells.stream()
        .flatMap(result -> result.problem().stream())
        .filter(problem -> !problem.fault())
        .map(problem -> "Unsupported: " + problem.cause() + ".")
        .distinct()
        .toList();
  }
}
