package dev.kvbench.comparison;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Maps;
import dev.kvbench.result.CellResult;
import dev.kvbench.result.Results;
import dev.kvbench.result.VersionSeries;
import dev.kvbench.spec.Cell;
import dev.kvbench.spec.DataShape;
import dev.kvbench.spec.Metric;
import dev.kvbench.spec.Slice;
import dev.kvbench.stats.Groups;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Cells that may be compared, since they differ in one thing only. */
public record Rivals(Comparison.Axis axis, List<CellResult> cells) {
  /** Bulk passes with one key are shown together. */
  private record PanelKey(DataShape data, Set<String> labels) {}

  /** Those of every chart of a run. */
  public static List<Rivals> in(Results results) {
    return Groups.of(results.started(), result -> result.cell().study()).stream()
        .flatMap(
            study ->
                results.study(study.get(0).cell().study()).hasOwnCharts()
                    ? byWork(study).stream()
                    : panelsOf(study).stream().flatMap(panel -> inPanel(panel).stream()))
        .toList();
  }

  public static List<Rivals> byWork(List<CellResult> cells) {
    return WorkKey.group(cells).stream().map(Rivals::of).toList();
  }

  /** The bulk passes of one study, grouped by their data and by the labels that they have. */
  public static List<List<CellResult>> panelsOf(List<CellResult> study) {
    Function<Cell, Map<String, String>> labels = labelsAmong(study);
    return Groups.of(
        study, result -> new PanelKey(result.cell().data(), labels.apply(result.cell()).keySet()));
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

  /** Where no label varies, stores are compared. Else each store is compared with itself. */
  public static List<Rivals> inPanel(List<CellResult> panel) {
    Function<Cell, Map<String, String>> labels = labelsAmong(panel);
    boolean varies = Groups.of(panel, result -> labels.apply(result.cell())).size() > 1;
    return Groups.of(panel, result -> result.cell().operation()).stream()
        .sorted(Comparator.comparing(cells -> cells.get(0).cell().operation()))
        .flatMap(cells -> varies ? Groups.of(cells, CellResult::store).stream() : Stream.of(cells))
        .map(Rivals::of)
        .toList();
  }

  /** The versions of one store in each work that has several, from the oldest on. */
  public static List<Rivals> ofVersions(Results results, VersionSeries series) {
    List<CellResult> cells =
        results.started().stream()
            .filter(result -> series.stores().contains(result.store()))
            .sorted(Comparator.comparingInt(result -> series.stores().indexOf(result.store())))
            .toList();
    return WorkKey.group(cells).stream()
        .flatMap(alike -> Groups.of(alike, result -> result.cell().options()).stream())
        .filter(alike -> alike.size() > 1)
        .map(alike -> new Rivals(Comparison.Axis.VERSION, alike))
        .toList();
  }

  /** Those that have the run's baseline, which comes first. A run without one has none. */
  public static List<Rivals> ofBaseline(Results results) {
    return results.baseline().stream()
        .flatMap(store -> against(store, results.started(), CellResult::cell).stream())
        .map(Rivals::of)
        .toList();
  }

  /**
   * The groups in which a baseline does the same work as other stores, each with the baseline
   * first. Stores may differ in their own options, unless the baseline's vary.
   */
  public static <T> List<List<T>> against(String baseline, List<T> all, Function<T, Cell> cellOf) {
    Predicate<T> isBaseline = one -> cellOf.apply(one).store().equals(baseline);
    return Groups.of(all, one -> WorkKey.of(cellOf.apply(one))).stream()
        .flatMap(
            alike ->
                alike.stream().filter(isBaseline).count() > 1
                    ? Groups.of(alike, one -> cellOf.apply(one).options()).stream()
                    : Stream.of(alike))
        .filter(alike -> alike.size() > 1 && alike.stream().anyMatch(isBaseline))
        .map(
            alike ->
                alike.stream().sorted(Comparator.comparing(isBaseline.negate()::test)).toList())
        .toList();
  }

  /** The figures that they are ranked by, the main one first. A smoketest has only sizes. */
  public List<Metric> metrics(Results results) {
    Cell first = cells.get(0).cell();
    return results.mainMetricsOf(first).stream()
        .filter(
            metric ->
                results.isBenchmark()
                    ? first.workload().procedure().canRank(metric)
                    : metric == Metric.DISK)
        .toList();
  }

  /** One for each of {@link #metrics}. */
  public List<Comparison<CellResult>> comparisons(Results results) {
    return metrics(results).stream()
        .map(metric -> by(Slice.WHOLE, metric, results.alpha()))
        .toList();
  }

  /** By the figure that ranks them, if any does. */
  public Optional<Comparison<CellResult>> mainComparison(Results results) {
    return metrics(results).stream()
        .findFirst()
        .map(metric -> by(Slice.WHOLE, metric, results.alpha()));
  }

  public Comparison<CellResult> by(Slice slice, Metric metric, double alpha) {
    return new Comparison<>(axis, metric, alpha, cells, result -> result.ranked(slice, metric));
  }

  private static Rivals of(List<CellResult> cells) {
    return new Rivals(
        Groups.of(cells, CellResult::store).size() > 1
            ? Comparison.Axis.STORE
            : Comparison.Axis.SETTING,
        cells);
  }
}
