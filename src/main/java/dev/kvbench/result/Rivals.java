package dev.kvbench.result;

import com.google.common.collect.Maps;
import dev.kvbench.spec.Cell;
import dev.kvbench.spec.Metric;
import dev.kvbench.spec.Settings;
import dev.kvbench.spec.Slice;
import dev.kvbench.stats.Groups;
import dev.kvbench.stats.Rounds;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The cells of one chart: those that got the same work, and so may be compared. */
public record Rivals(List<CellResult> cells) {
  public static List<Rivals> in(Results results) {
    List<Rivals> all = new ArrayList<>();
    for (List<CellResult> study : Groups.of(results.started(), result -> result.cell().study())) {
      if (results.study(study.get(0).cell().study()).charts().isEmpty()) {
        panelsOf(study)
            .forEach(panel -> inPanel(panel).forEach(cells -> all.add(new Rivals(cells))));
      } else {
        scenariosOf(study).forEach(cells -> all.add(new Rivals(cells)));
      }
    }
    return all;
  }

  /** The bulk passes of one study, grouped by their data and by the settings that they have. */
  public static List<List<CellResult>> panelsOf(List<CellResult> study) {
    return Groups.of(
        study, result -> List.of(result.cell().data(), result.cell().labels().keySet()));
  }

  /** Where no setting varies, stores are compared. Else each store is compared with itself. */
  public static List<List<CellResult>> inPanel(List<CellResult> panel) {
    boolean varies = Groups.of(panel, result -> result.cell().labels()).size() > 1;
    return Groups.of(
            panel,
            result -> List.of(result.cell().operation(), varies ? result.cell().store() : ""))
        .stream()
        .sorted(Comparator.comparing(cells -> cells.get(0).cell().operation()))
        .toList();
  }

  /** The cells of a study that names its charts. Rivals may differ in their stores' own options. */
  public static List<List<CellResult>> scenariosOf(List<CellResult> study) {
    return Groups.of(
        study,
        result -> {
          Cell cell = result.cell();
          return List.of(
              cell.data(),
              cell.operation(),
              cell.threads(),
              Map.copyOf(Maps.filterKeys(cell.labels(), name -> !Settings.isOptionLabel(name))));
        });
  }

  /** The figures that they are ranked by, the main one first. */
  public List<Metric> metrics(Results results) {
    Cell first = cells.get(0).cell();
    return results.study(first.study()).sizeOnly()
        ? List.of(Metric.DISK)
        : first.workload().mainMetrics().stream()
            .filter(
                metric ->
                    results.ranks() ? first.workload().canRank(metric) : metric == Metric.DISK)
            .toList();
  }

  /** The cells that have the figure, with its rounds. */
  public Map<Cell, Rounds> rounds(Metric metric) {
    Map<Cell, Rounds> rounds = new LinkedHashMap<>();
    for (CellResult result : cells) {
      result
          .ranked(Slice.WHOLE, metric)
          .filter(Rounds::positive)
          .ifPresent(own -> rounds.put(result.cell(), own));
    }
    return rounds;
  }
}
