package dev.kvbench.report.pages;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import com.google.common.collect.Maps;
import com.google.common.collect.Streams;
import dev.kvbench.comparison.Comparison;
import dev.kvbench.comparison.Rivals;
import dev.kvbench.question.recovery.Kills;
import dev.kvbench.report.view.Table;
import dev.kvbench.report.view.TableBuilder;
import dev.kvbench.report.words.Formats;
import dev.kvbench.report.words.PlotNames;
import dev.kvbench.report.words.Rival;
import dev.kvbench.report.words.Standings;
import dev.kvbench.report.words.WorkWords;
import dev.kvbench.result.CellResult;
import dev.kvbench.result.Conditions;
import dev.kvbench.result.Results;
import dev.kvbench.spec.Cell;
import dev.kvbench.spec.Metric;
import dev.kvbench.spec.Part;
import dev.kvbench.spec.Plot;
import dev.kvbench.spec.Settings;
import dev.kvbench.text.Counts;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/** The cells of a study that got the same work, and so may be compared. */
final class Scenario {

  private final Results results;
  private final String name;
  private final List<CellResult> cells;
  private final Comparison.Axis axis;
  private final Function<CellResult, String> label;
  private final Map<Plot, Standings> standings = new HashMap<>();

  Scenario(Results results, String name, Rivals rivals, Function<CellResult, String> label) {
    this.results = results;
    this.name = name;
    this.cells = rivals.cells();
    this.axis = rivals.axis();
    this.label = label;
  }

  /** The scenarios of a study that names its charts, each named for what sets it apart. */
  static List<Scenario> of(Results results, List<CellResult> cells) {
    List<Rivals> groups = Rivals.byWork(cells);
    List<Map<String, String>> all =
        groups.stream().map(group -> traits(group.cells().get(0).cell())).toList();
    return Streams.zip(
            groups.stream(),
            all.stream(),
            (group, traits) ->
                new Scenario(
                    results,
                    name(traits, all),
                    group,
                    result ->
                        results.labelAmong(result, group.cells())
                            + (ranStronger(result) ? Formats.STRONGER : "")
                            + variant(result)))
        .toList();
  }

  Results results() {
    return results;
  }

  String name() {
    return name;
  }

  /**
   * Its work in a few words that follow "For". Its name is added where one of {@code all} would
   * read the same.
   */
  String work(List<Scenario> all) {
    String work = WorkWords.brief(first());
    return all.stream().filter(other -> WorkWords.brief(other.first()).equals(work)).count() > 1
        ? work + " (" + name + ")"
        : work;
  }

  List<CellResult> cells() {
    return cells;
  }

  String labelOf(CellResult result) {
    return label.apply(result);
  }

  /** Starts a table of these of its cells, with their labels in the first column. */
  TableBuilder<CellResult> tableOf(List<CellResult> some) {
    return Table.of(some, CellResult::store).text("Store", label);
  }

  boolean comparesStores() {
    return axis == Comparison.Axis.STORE;
  }

  /** Its cells by one figure. Each ranking is worked out once, however many pages show it. */
  Standings standings(Plot plot) {
    Plot figure = new Plot(Plot.Kind.FIGURE, plot.part(), plot.metric());
    return standings.computeIfAbsent(
        figure,
        unseen ->
            new Standings(
                results,
                plot.metric(),
                ranksBy(figure),
                shown().stream()
                    .map(
                        result ->
                            Rival.of(results, labelOf(result), result, plot.slice(), plot.metric()))
                    .toList()));
  }

  boolean ranksBy(Plot plot) {
    return rankable(plot).equals(plot) && first().workload().procedure().canRank(plot.metric());
  }

  Cell first() {
    return cells.get(0).cell();
  }

  /** One of the things that may set it apart, in words; empty if it has no such setting. */
  String trait(String name) {
    return traits(first()).getOrDefault(name, "");
  }

  Map<String, String> traitsBeside(String name) {
    return Map.copyOf(Maps.filterKeys(traits(first()), other -> !other.equals(name)));
  }

  /** Those to show: a variant or level that a store does not have would only crowd the chart. */
  List<CellResult> shown() {
    return cells.stream()
        .filter(result -> !result.unsupported() || !comparesStores() || variant(result).isEmpty())
        .filter(result -> !Kills.lacksTheLevel(results, result))
        .toList();
  }

  /**
   * The figure by which to rank the stores, for a plot. Some stores do a write's work in the put
   * and others in the commit, so neither is ranked alone.
   */
  Plot rankable(Plot plot) {
    if (plot.part() != Part.WRITE && plot.part() != Part.COMMIT) {
      return plot;
    }
    Plot each = new Plot(plot.kind(), Part.WRITE, plot.metric());
    return first()
        .workload()
        .match(
            pass -> plot,
            traffic ->
                traffic.batchSize() == 1 ? each : new Plot(plot.kind(), Part.WRITE, Metric.TIME),
            replay -> each,
            recovery -> plot);
  }

  boolean has(Plot plot) {
    return cells.stream()
        .anyMatch(
            result ->
                plot.kind() == Plot.Kind.SERIES
                    ? result.slices().stream().anyMatch(slice -> slice.at() != null)
                    : result.has(plot.slice(), plot.metric())
                        || Formats.isWithheld(result, plot.slice(), plot.metric()));
  }

  static boolean ranStronger(CellResult result) {
    Cell cell = result.cell();
    Conditions given = result.conditions();
    // A bulk pass that names no level asks for the store's weakest, whichever that is.
    boolean asked =
        cell.workload()
            .match(
                pass -> cell.settings().containsKey(Settings.DURABILITY.name()),
                traffic -> true,
                replay -> true,
                recovery -> true);
    return given != null
        && cell.workload().writes()
        && asked
        && given.durability() != cell.workload().durability();
  }

  private static String variant(CellResult result) {
    return result.cell().optionLabels().entrySet().stream()
        .filter(option -> !option.getValue().equals("false"))
        .map(option -> ", " + Formats.option(option.getKey(), option.getValue()))
        .collect(joining());
  }

  private static Map<String, String> traits(Cell cell) {
    Map<String, String> traits = new LinkedHashMap<>();
    traits.put("operation", PlotNames.of(cell.operation()));
    traits.put("threads", Counts.of(cell.threads(), "thread"));
    if (cell.setsEntries()) {
      traits.put("entries", Counts.format(cell.data().entries()) + " entries");
    }
    cell.labels().forEach((name, value) -> traits.put(name, Formats.option(name, value)));
    traits.keySet().removeAll(cell.optionLabels().keySet());
    return traits;
  }

  private static String name(Map<String, String> traits, List<Map<String, String>> all) {
    String name =
        traits.entrySet().stream()
            .filter(trait -> !all.stream().allMatch(other -> other.entrySet().contains(trait)))
            .map(Map.Entry::getValue)
            .collect(joining(", "));
    return name.isEmpty() ? requireNonNull(traits.get("operation")) : name;
  }
}
