package dev.kvbench.report;

import dev.kvbench.model.Groups;
import dev.kvbench.model.StudyFacts;
import dev.kvbench.result.CellResult;
import dev.kvbench.result.Results;
import java.util.List;

/** One study's part of the report. */
public record Section(Results results, StudyFacts study, List<CellResult> cells) {
  public List<Panel> panels() {
    return Groups.of(
            cells, result -> List.of(result.cell().data(), result.cell().options().keySet()))
        .stream()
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
                    result.cell().options()))
        .stream()
        .map(group -> new SizeSeries(results, group))
        .toList();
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
