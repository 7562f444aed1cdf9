package dev.kvbench.report;

import static dev.kvbench.report.Table.number;
import static dev.kvbench.report.Table.text;
import static java.util.Objects.requireNonNull;

import com.google.common.collect.Maps;
import dev.kvbench.result.CellResult;
import dev.kvbench.spec.Cell;
import dev.kvbench.spec.Operation;
import dev.kvbench.spec.Plot;
import dev.kvbench.spec.Settings;
import dev.kvbench.stats.Comparison;
import dev.kvbench.stats.Groups;
import dev.kvbench.stats.Ratios;
import dev.kvbench.stats.Rounds;
import dev.kvbench.text.Counts;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** What each varied setting does to one figure: every store against itself, all else equal. */
public record Effects(PlotPanel panel, Plot plot) {
  private static final String THREADS = "threads";
  private static final String ENTRIES = "entries";
  private static final String KEY = "key";

  public String title() {
    return "What each setting does to "
        + PlotNames.of(plot)
        + ", as a ratio"
        + (PlotNames.isSpeed(plot.metric()) ? " (≈ equivalent within 5%, ? inconclusive)" : "");
  }

  /** Empty where the study varies nothing. */
  public Optional<Table> table() {
    List<CellResult> cells = panel.cells();
    List<String> stores =
        cells.stream()
            .filter(CellResult::ok)
            .map(result -> result.cell().store())
            .distinct()
            .toList();
    Map<String, Map<String, String>> ratiosByChange = new LinkedHashMap<>();
    for (String setting :
        cells.stream().flatMap(result -> settings(result).keySet().stream()).distinct().toList()) {
      List<CellResult> having =
          cells.stream().filter(result -> settings(result).containsKey(setting)).toList();
      for (List<CellResult> family :
          Groups.of(having, result -> List.of(result.cell().store(), others(result, setting)))) {
        CellResult base = family.get(0);
        for (CellResult changed : family.subList(1, family.size())) {
          ratio(changed, family)
              .ifPresent(
                  ratio ->
                      ratiosByChange
                          .computeIfAbsent(
                              change(setting, changed, base), absent -> new HashMap<>())
                          .put(changed.cell().store(), ratio));
        }
      }
    }
    List<Table.Column> columns = new ArrayList<>(List.of(text("Change")));
    stores.forEach(store -> columns.add(number(panel.results().store(store).label())));
    List<List<String>> rows = new ArrayList<>();
    ratiosByChange.forEach(
        (change, ratios) ->
            rows.add(
                Stream.concat(
                        Stream.of(change),
                        stores.stream().map(store -> ratios.getOrDefault(store, "")))
                    .toList()));
    return rows.isEmpty() ? Optional.empty() : Optional.of(new Table(columns, rows));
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
    if (!setting.equals(THREADS)
        && panel.cells().stream().anyMatch(any -> any.cell().threads() > 1)) {
      words.add(Counts.of(cell.threads(), "thread"));
    }
    if (!setting.equals(ENTRIES)
        && Scenario.setsEntries(cell)
        && panel.cells().stream().anyMatch(any -> !any.cell().data().equals(cell.data()))) {
      words.add(Counts.format(cell.data().entries()) + " entries");
    }
    Maps.filterKeys(cell.labels(), name -> !name.equals(setting))
        .forEach((name, value) -> words.add(Formats.option(name, value)));
    return words;
  }

  private String change(String setting, CellResult changed, CellResult base) {
    String from = Formats.option(setting, requireNonNull(settings(base).get(setting)));
    String to = Formats.option("", requireNonNull(settings(changed).get(setting)));
    return from + " to" + to + " (" + String.join(", ", others(changed, setting)) + ")";
  }

  /** Against the first of its family. */
  private Optional<String> ratio(CellResult changed, List<CellResult> family) {
    Optional<Rounds> after = changed.ranked(plot.slice(), plot.metric());
    Optional<Rounds> before = roundsOf(family.get(0));
    if (after.isEmpty() || before.isEmpty()) {
      return Optional.empty();
    }
    if (!after.get().positive()) {
      return Optional.of(
          Formats.ratio(after.get().estimate().value() / before.get().estimate().value()));
    }
    List<Rounds> rivals = family.stream().flatMap(result -> roundsOf(result).stream()).toList();
    Comparison comparison =
        new Ratios(rivals, panel.results().alpha()).of(rivals.lastIndexOf(after.get()), 0);
    return Optional.of(
        (PlotNames.isSpeed(plot.metric()) ? Formats.mark(comparison.verdict()) : "")
            + Formats.ratio(comparison.ratio().value()));
  }

  private Optional<Rounds> roundsOf(CellResult result) {
    return result.ranked(plot.slice(), plot.metric()).filter(Rounds::positive);
  }
}
