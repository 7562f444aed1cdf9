package dev.kvbench.report.words;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import com.google.common.collect.Lists;
import com.google.common.collect.Maps;
import dev.kvbench.model.Durability;
import dev.kvbench.question.recovery.Crashes;
import dev.kvbench.question.recovery.Kills;
import dev.kvbench.question.recovery.RecoveryAnswer;
import dev.kvbench.result.CellResult;
import dev.kvbench.result.Outcome;
import dev.kvbench.spec.Metric;
import dev.kvbench.spec.Settings;
import dev.kvbench.stats.Groups;
import dev.kvbench.text.Counts;
import dev.kvbench.text.OptionsText;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** What kills did to a store, in words. */
public record RecoveryWords(RecoveryAnswer recovery) {
  /** Why it cannot be said that a store loses no acknowledged write at a level, if it cannot. */
  public Optional<String> doubtAbout(String store, Durability level) {
    if (!recovery.killed(store, level)) {
      return Optional.of("with " + level.inWords() + " it was not killed");
    }
    return recovery
        .evidenceAgainst(store, level)
        .map(
            kills ->
                "with "
                    + kills.level().inWords()
                    + " it "
                    + (kills.ok() ? harmOf(kills) : "has no result")
                    + recovery
                        .saferLevel(store, level)
                        .map(other -> "; with " + other.inWords() + " it lost nothing")
                        .orElse(""));
  }

  /** Empty if they did none. */
  public static String harmOf(Kills kills) {
    List<String> harms = new ArrayList<>();
    if (kills.total(Metric.LOST) > 0) {
      harms.add("lost " + Counts.of(kills.total(Metric.LOST), "acknowledged write"));
    }
    if (kills.total(Metric.WRONG) > 0) {
      harms.add("returned " + Counts.of(kills.total(Metric.WRONG), "wrong value"));
    }
    if (kills.unopened() > 0) {
      harms.add(
          "did not open, or could not be read, after "
              + kills.unopened()
              + " of "
              + Counts.of(kills.count(), "kill"));
    }
    return Words.list(harms);
  }

  /** Its store, and what tells that store's cells at one level apart. */
  public String labelOf(Crashes crashes) {
    CellResult result = crashes.result();
    return recovery.results().labelOf(result)
        + Maps.filterKeys(
                result.cell().labels(),
                name ->
                    !name.equals(Settings.DURABILITY.name())
                        && !name.equals(Settings.IMAGES.name()))
            .entrySet()
            .stream()
            .map(
                label ->
                    label.getKey().equals(Settings.AGE.name())
                        ? " aged " + label.getValue() + " s"
                        : " with " + Formats.option(label.getKey(), label.getValue()))
            .collect(joining());
  }

  public String labelWithLevel(Kills kills) {
    return labelOf(kills) + " with " + kills.level().inWords();
  }

  /** A sentence for each cell that came to harm, and for those that tore batches. */
  public List<String> details() {
    Stream<String> harms =
        recovery.cells().stream()
            .filter(Kills::harmed)
            .sorted(Comparator.comparing(Kills::level).reversed())
            .map(
                kills ->
                    labelWithLevel(kills)
                        + settingsOf(kills)
                        + " "
                        + harmOf(kills)
                        + remarkOn(kills)
                        + judgementOf(kills));
    Stream<String> torn =
        Groups.of(
                recovery.cells().stream().filter(kills -> kills.total(Metric.TORN) > 0).toList(),
                recovery::promisesBatches)
            .stream()
            .map(
                alike ->
                    Words.list(Lists.transform(alike, this::labelWithLevel))
                        + (recovery.promisesBatches(alike.get(0))
                            ? " kept only a part of some batch, against a promise of atomic batches."
                            : " kept a part of some batch, having promised no atomic batches."));
    return Stream.concat(harms, torn).toList();
  }

  /** A store is blamed only for what its own promise rules out. */
  private String judgementOf(Kills kills) {
    if (kills.level() == Durability.NONE) {
      return ", at a level that promises nothing.";
    }
    return kills.lostOnlyInterrupted() && !recovery.promisesBatches(kills)
        ? ", each of which was being overwritten at the kill; it makes no promise for those."
        : ", which this level should prevent.";
  }

  /** How the level was set up, and what the engine reported, as a loss may depend on either. */
  private String settingsOf(Kills kills) {
    String text =
        Stream.of(
                recovery
                    .results()
                    .storeOf(kills.result())
                    .durabilities()
                    .getOrDefault(kills.level(), ""),
                OptionsText.of(requireNonNull(kills.result().conditions()).settings()))
            .filter(part -> !part.isEmpty())
            .collect(joining("; "));
    return text.isEmpty() ? "" : " (" + text + ")";
  }

  private static String remarkOn(Kills kills) {
    return kills.result().measured().stream()
        .map(Outcome.Measured::remark)
        .filter(remark -> !remark.isEmpty())
        .findFirst()
        .map(remark -> " (" + remark + ")")
        .orElse("");
  }
}
