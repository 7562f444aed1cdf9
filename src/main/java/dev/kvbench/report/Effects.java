package dev.kvbench.report;

import static dev.kvbench.report.view.Table.text;
import static java.util.Objects.requireNonNull;

import com.google.common.collect.Maps;
import dev.kvbench.report.view.Axis;
import dev.kvbench.report.view.Claim;
import dev.kvbench.report.view.Finding;
import dev.kvbench.report.view.RowChart;
import dev.kvbench.report.view.Table;
import dev.kvbench.report.view.TableBuilder;
import dev.kvbench.result.CellResult;
import dev.kvbench.result.Results;
import dev.kvbench.spec.Cell;
import dev.kvbench.spec.Operation;
import dev.kvbench.spec.Plot;
import dev.kvbench.spec.Settings;
import dev.kvbench.stats.Comparison;
import dev.kvbench.stats.Estimate;
import dev.kvbench.stats.Groups;
import dev.kvbench.stats.Ratios;
import dev.kvbench.stats.Rounds;
import dev.kvbench.text.Counts;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;

/** What each varied setting does to one figure: every store against itself, all else equal. */
final class Effects {
  private static final String THREADS = "threads";
  private static final String ENTRIES = "entries";
  private static final String KEY = "key";

  private final Results results;

  private final Plot plot;
  private final boolean threaded;
  private final boolean sized;

  /** For each change of a setting, the ratio that each store's figure changed by. */
  private final Map<String, Map<String, Comparison>> changes = new LinkedHashMap<>();

  Effects(StudyPart part, Plot plot) {
    this.results = part.results();
    List<CellResult> cells = part.cells();
    this.plot = plot;
    this.threaded = cells.stream().anyMatch(result -> result.cell().threads() > 1);
    this.sized = Groups.of(cells, result -> result.cell().data()).size() > 1;
    for (String setting :
        cells.stream().flatMap(result -> settings(result).keySet().stream()).distinct().toList()) {
      List<CellResult> having =
          cells.stream().filter(result -> settings(result).containsKey(setting)).toList();
      for (List<CellResult> family :
          Groups.of(having, result -> List.of(result.store(), others(result, setting)))) {
        for (CellResult changed : family.subList(1, family.size())) {
          ratio(changed, family)
              .ifPresent(
                  ratio ->
                      changes
                          .computeIfAbsent(
                              change(setting, changed, family.get(0)),
                              absent -> new LinkedHashMap<>())
                          .put(changed.store(), ratio));
        }
      }
    }
  }

  /** Empty where the study varies nothing. */
  Optional<Table> table() {
    List<String> stores =
        changes.values().stream().flatMap(ratios -> ratios.keySet().stream()).distinct().toList();
    TableBuilder<Map.Entry<String, Map<String, Comparison>>> table =
        Table.of(changes.entrySet()).text("Change", Map.Entry::getKey);
    for (String store : stores) {
      table.ofStore(
          labelOf(store),
          store,
          row -> row.getValue().containsKey(store) ? textOf(row.getValue().get(store)) : "");
    }
    String title = PlotNames.of(plot) + " after each change, over that before";
    return table.buildIfAny().map(ratios -> ratios.titled(title));
  }

  /** The change that moved the stores most, with its ratio for each. Empty where none varies. */
  Optional<Finding> largest() {
    return changes.entrySet().stream()
        .max(
            Comparator.comparingDouble(
                change ->
                    change.getValue().values().stream()
                        .filter(this::isClear)
                        .mapToDouble(ratio -> Math.abs(Math.log(ratio.ratio().value())))
                        .sum()))
        .map(change -> findingOn(change.getKey(), change.getValue()));
  }

  private Finding findingOn(String change, Map<String, Comparison> ratios) {
    List<Map.Entry<String, Comparison>> sorted =
        ratios.entrySet().stream()
            .sorted(Comparator.comparingDouble(one -> one.getValue().ratio().value()))
            .toList();
    List<Map.Entry<String, Comparison>> clear =
        sorted.stream().filter(one -> isClear(one.getValue())).toList();
    Function<Map.Entry<String, Comparison>, String> factor =
        one -> Formats.ratio(one.getValue().ratio().value()) + " for " + labelOf(one.getKey());
    String text =
        clear.isEmpty()
            ? "These rounds show no clear effect of any setting on the %s."
                .formatted(PlotNames.of(plot))
            : "Going from %s multiplied the %s by %s."
                    .formatted(
                        change,
                        PlotNames.of(plot),
                        clear.size() == 1
                            ? factor.apply(clear.get(0))
                            : "between "
                                + factor.apply(clear.get(0))
                                + " and "
                                + factor.apply(clear.get(clear.size() - 1)))
                + (clear.size() == sorted.size()
                    ? ""
                    : " The effect was small or unclear for %s."
                        .formatted(Counts.of(sorted.size() - clear.size(), "store")));
    return new Finding(
        change,
        PlotNames.of(plot) + " after the change, over that before.",
        new RowChart(
            Axis.RATIO,
            1.0,
            sorted.stream()
                .map(
                    one ->
                        RowChart.Row.of(
                            labelOf(one.getKey()),
                            one.getKey(),
                            one.getValue().ratio(),
                            textOf(one.getValue())))
                .toList()),
        new Claim(
            text,
            Table.of(sorted, Map.Entry::getKey)
                .text("Store", one -> labelOf(one.getKey()))
                .number("Ratio", one -> textOf(one.getValue()))
                .number(
                    "95% interval", one -> Formats.interval(one.getValue().ratio(), Formats::ratio))
                .build()));
  }

  /** One round is enough for a size, which does not vary as a time does. */
  private boolean isClear(Comparison ratio) {
    return ratio.ratio().interval().isEmpty()
        ? !PlotNames.isSpeed(plot.metric())
        : Formats.mark(ratio.verdict()).isEmpty();
  }

  private String textOf(Comparison ratio) {
    return (isClear(ratio) ? "" : Formats.mark(ratio.verdict()))
        + Formats.ratio(ratio.ratio().value());
  }

  private String labelOf(String store) {
    return results.store(store).label();
  }

  /** A lookup's key being absent is a setting too. One YCSB workload is no change from another. */
  private static Map<String, String> settings(CellResult result) {
    Cell cell = result.cell();
    Map<String, String> settings = new LinkedHashMap<>();
    if (cell.operation() == Operation.READ_KEY || cell.operation() == Operation.READ_MISS) {
      settings.put(KEY, cell.operation() == Operation.READ_KEY ? "present" : "absent");
    }
    settings.put(THREADS, String.valueOf(cell.threads()));
    settings.putAll(cell.labels());
    if (Scenario.setsEntries(cell)) {
      settings.put(ENTRIES, String.valueOf(cell.data().entries()));
    }
    settings.keySet().removeAll(Set.of(Settings.NAME.name(), Settings.TRACE));
    return settings;
  }

  /** What two cells share whose only difference is this setting, in words. */
  private List<String> others(CellResult result, String setting) {
    Cell cell = result.cell();
    List<String> words = new ArrayList<>();
    if (!setting.equals(KEY)) {
      words.add(cell.operation().toString());
    }
    if (!setting.equals(THREADS) && threaded) {
      words.add(Counts.of(cell.threads(), "thread"));
    }
    if (!setting.equals(ENTRIES) && Scenario.setsEntries(cell) && sized) {
      words.add(Counts.format(cell.data().entries()) + " entries");
    }
    Maps.filterKeys(cell.labels(), name -> !name.equals(setting))
        .forEach((name, value) -> words.add(Formats.option(name, value)));
    return words;
  }

  private String change(String setting, CellResult changed, CellResult base) {
    String from = Formats.option(setting, requireNonNull(settings(base).get(setting)));
    String to = Formats.option("", requireNonNull(settings(changed).get(setting)));
    List<String> others = others(changed, setting);
    return from + " to" + to + (others.isEmpty() ? "" : " (" + String.join(", ", others) + ")");
  }

  /** Against the first of its family. */
  private Optional<Comparison> ratio(CellResult changed, List<CellResult> family) {
    Optional<Rounds> after = changed.ranked(plot.slice(), plot.metric());
    Optional<Rounds> before = roundsOf(family.get(0));
    if (after.isEmpty() || before.isEmpty()) {
      return Optional.empty();
    }
    if (!after.get().positive()) {
      return Optional.of(
          new Comparison(
              new Estimate(
                  after.get().estimate().value() / before.get().estimate().value(),
                  Optional.empty())));
    }
    List<Rounds> rivals = family.stream().flatMap(result -> roundsOf(result).stream()).toList();
    return Optional.of(new Ratios(rivals, results.alpha()).of(rivals.lastIndexOf(after.get()), 0));
  }

  private Optional<Rounds> roundsOf(CellResult result) {
    return result.ranked(plot.slice(), plot.metric()).filter(Rounds::positive);
  }
}
