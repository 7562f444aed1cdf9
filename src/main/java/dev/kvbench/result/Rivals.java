package dev.kvbench.result;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Maps;
import dev.kvbench.spec.Cell;
import dev.kvbench.spec.Metric;
import dev.kvbench.spec.Slice;
import dev.kvbench.stats.Groups;
import dev.kvbench.stats.Rounds;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** The cells of one chart: those that got the same work, and so may be compared. */
public record Rivals(List<CellResult> cells) {
  public static List<Rivals> in(Results results) {
    List<Rivals> all = new ArrayList<>();
    for (List<CellResult> study : Groups.of(results.started(), result -> result.cell().study())) {
      if (!results.study(study.get(0).cell().study()).namesCharts()) {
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
    Function<Cell, Map<String, String>> labels = labelsAmong(study);
    return Groups.of(
        study, result -> List.of(result.cell().data(), labels.apply(result.cell()).keySet()));
  }

  /**
   * A cell's labels, less the options that all of its store's cells share, which only set it up.
   */
  public static Function<Cell, Map<String, String>> labelsAmong(List<CellResult> cells) {
    Map<String, Map<String, String>> setUps = new HashMap<>();
    for (CellResult result : cells) {
      setUps.merge(
          result.store(),
          result.cell().optionLabels(),
          (one, other) -> Maps.difference(one, other).entriesInCommon());
    }
    return cell ->
        Map.copyOf(
            Maps.filterKeys(
                cell.labels(),
                name -> !requireNonNull(setUps.get(cell.store())).containsKey(name)));
  }

  /** Where no setting varies, stores are compared. Else each store is compared with itself. */
  public static List<List<CellResult>> inPanel(List<CellResult> panel) {
    Function<Cell, Map<String, String>> labels = labelsAmong(panel);
    boolean varies = Groups.of(panel, result -> labels.apply(result.cell())).size() > 1;
    return Groups.of(
            panel, result -> List.of(result.cell().operation(), varies ? result.store() : ""))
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
          return List.of(cell.data(), cell.operation(), cell.threads(), cell.settingLabels());
        });
  }

  /**
   * The groups in which a baseline does the same work as other stores, each with the baseline
   * first. Stores may differ in their own options, unless the baseline's vary.
   */
  public static <T> List<List<T>> against(String baseline, List<T> all, Function<T, Cell> cellOf) {
    Predicate<T> isBaseline = one -> cellOf.apply(one).store().equals(baseline);
    return Groups.of(all, one -> workOf(cellOf.apply(one))).stream()
        .flatMap(
            alike ->
                alike.stream().filter(isBaseline).count() > 1
                    ? Groups.of(alike, one -> cellOf.apply(one).labels()).stream()
                    : Stream.of(alike))
        .filter(alike -> alike.size() > 1 && alike.stream().anyMatch(isBaseline))
        .map(
            alike ->
                alike.stream().sorted(Comparator.comparing(isBaseline.negate()::test)).toList())
        .toList();
  }

  private static Object workOf(Cell cell) {
    return List.of(cell.study(), cell.data(), cell.workload(), cell.settingLabels());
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
