package dev.kvbench.report.pages;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Maps;
import dev.kvbench.comparison.Effect;
import dev.kvbench.report.view.Axis;
import dev.kvbench.report.view.Claim;
import dev.kvbench.report.view.Finding;
import dev.kvbench.report.view.RowChart;
import dev.kvbench.report.view.Table;
import dev.kvbench.report.view.TableBuilder;
import dev.kvbench.report.words.Formats;
import dev.kvbench.report.words.Missed;
import dev.kvbench.report.words.PlotNames;
import dev.kvbench.result.Results;
import dev.kvbench.spec.Cell;
import dev.kvbench.spec.Plot;
import dev.kvbench.stats.Groups;
import dev.kvbench.text.Counts;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;

/** What each varied setting does to one figure: every store against itself, all else equal. */
final class EffectViews {
  private final Results results;
  private final Plot plot;
  private final boolean threaded;
  private final boolean sized;

  /** For each change of a setting, its effect on each store. */
  private final Map<String, Map<String, Effect>> changes = new LinkedHashMap<>();

  EffectViews(StudyPart part, Plot plot) {
    this.results = part.results();
    this.plot = plot;
    this.threaded = part.cells().stream().anyMatch(result -> result.cell().threads() > 1);
    this.sized = Groups.of(part.cells(), result -> result.cell().data()).size() > 1;
    for (Effect effect : Effect.among(part.cells(), plot.slice(), plot.metric(), results.alpha())) {
      changes
          .computeIfAbsent(nameOf(effect), absent -> new LinkedHashMap<>())
          .put(effect.after().store(), effect);
    }
  }

  /** Empty where the study varies nothing. */
  Optional<Table> table() {
    TableBuilder<Map.Entry<String, Map<String, Effect>>> table =
        Table.of(changes.entrySet()).text("Change", Map.Entry::getKey);
    for (String store :
        changes.values().stream()
            .flatMap(effects -> effects.keySet().stream())
            .distinct()
            .toList()) {
      table.ofStore(
          results.store(store).label(),
          store,
          row -> row.getValue().containsKey(store) ? textOf(row.getValue().get(store)) : "");
    }
    return table
        .buildIfAny()
        .map(ratios -> ratios.titled(PlotNames.of(plot) + " after each change, over that before"));
  }

  /** The change that moved the stores most, with its ratio for each. Empty where none varies. */
  Optional<Finding> largest() {
    return changes.entrySet().stream()
        .max(
            Comparator.comparingDouble(
                change ->
                    change.getValue().values().stream()
                        .filter(this::isClear)
                        .mapToDouble(effect -> Math.abs(Math.log(effect.ratio().value())))
                        .sum()))
        .map(change -> findingOn(change.getKey(), change.getValue().values()));
  }

  private Finding findingOn(String change, Collection<Effect> effects) {
    List<Effect> sorted =
        effects.stream()
            .sorted(Comparator.comparingDouble(effect -> effect.ratio().value()))
            .toList();
    List<String> clear =
        sorted.stream()
            .filter(this::isClear)
            .map(effect -> Formats.ratio(effect.ratio().value()) + " for " + labelOf(effect))
            .toList();
    String text =
        clear.isEmpty()
            ? "These rounds show no clear effect of any setting on the %s. %s"
                .formatted(
                    PlotNames.of(plot), Missed.effect(sorted.stream().map(Effect::ratio).toList()))
            : "Going from %s multiplied the %s by %s."
                    .formatted(
                        change,
                        PlotNames.of(plot),
                        clear.size() == 1
                            ? clear.get(0)
                            : "between " + clear.get(0) + " and " + clear.get(clear.size() - 1))
                + (clear.size() == sorted.size()
                    ? ""
                    : " The effect was small or unclear for %s."
                        .formatted(Counts.of(sorted.size() - clear.size(), "store")));
    String interval = Formats.intervalName(results.alpha());
    return new Finding(
        change,
        PlotNames.of(plot) + " after the change, over that before.",
        new RowChart(
                Axis.RATIO,
                1.0,
                sorted.stream()
                    .map(
                        effect ->
                            RowChart.Row.of(
                                labelOf(effect),
                                effect.after().store(),
                                effect.ratio(),
                                textOf(effect)))
                    .toList())
            .ofRatios(interval),
        new Claim(
            text,
            Table.of(sorted, effect -> effect.after().store())
                .text("Store", this::labelOf)
                .number("Ratio", this::textOf)
                .number(interval, effect -> Formats.interval(effect.ratio(), Formats::ratio))
                .build()));
  }

  /** One round is enough for a size, which does not vary as a time does. */
  private boolean isClear(Effect effect) {
    return effect.ratio().interval().isEmpty()
        ? !PlotNames.isSpeed(plot.metric())
        : effect.difference().isClear();
  }

  private String textOf(Effect effect) {
    return (isClear(effect) ? "" : Formats.mark(effect.difference()))
        + Formats.ratio(effect.ratio().value());
  }

  private String labelOf(Effect effect) {
    return results.labelOf(effect.after());
  }

  /** The setting's two values, and what the two cells share. */
  private String nameOf(Effect effect) {
    String setting = effect.setting();
    Cell cell = effect.after().cell();
    List<String> shared = new ArrayList<>();
    if (!setting.equals(Effect.KEY)) {
      shared.add(cell.operation().toString());
    }
    if (!setting.equals(Effect.THREADS) && threaded) {
      shared.add(Counts.of(cell.threads(), "thread"));
    }
    if (!setting.equals(Effect.ENTRIES) && cell.setsEntries() && sized) {
      shared.add(Counts.format(cell.data().entries()) + " entries");
    }
    Maps.filterKeys(cell.labels(), name -> !name.equals(setting))
        .forEach((name, value) -> shared.add(Formats.option(name, value)));
    return Formats.option(setting, requireNonNull(Effect.settingsOf(effect.before()).get(setting)))
        + " to "
        + Formats.option(setting, requireNonNull(Effect.settingsOf(effect.after()).get(setting)))
            .replaceFirst("^" + Pattern.quote(setting) + " ", "")
        + (shared.isEmpty() ? "" : " (" + String.join(", ", shared) + ")");
  }
}
