package dev.kvbench.report;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import com.google.common.collect.Maps;
import dev.kvbench.model.Capability;
import dev.kvbench.model.Caveat;
import dev.kvbench.model.Durability;
import dev.kvbench.model.StoreFacts;
import dev.kvbench.result.CellResult;
import dev.kvbench.result.Outcome;
import dev.kvbench.result.Results;
import dev.kvbench.spec.CrashRecovery;
import dev.kvbench.spec.Metric;
import dev.kvbench.spec.Settings;
import dev.kvbench.stats.Groups;
import dev.kvbench.text.Counts;
import dev.kvbench.text.OptionsText;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.function.Function;
import java.util.stream.Stream;

/** What stores kept when they were killed. Counts are sums over rounds: one loss is a loss. */
public record RecoverySummary(Results results, List<CellResult> cells) {
  /**
   * Of those cells, the ones that were to be killed at a level that their store has and can recover
   * at.
   */
  static RecoverySummary of(Results results, List<CellResult> cells) {
    return new RecoverySummary(
        results,
        cells.stream()
            .filter(result -> killOf(result).isPresent() && !lacksTheLevel(results, result))
            .toList());
  }

  static Optional<CrashRecovery> killOf(CellResult result) {
    return result
        .cell()
        .workload()
        .match(
            pass -> Optional.empty(),
            traffic -> Optional.empty(),
            replay -> Optional.empty(),
            Optional::of);
  }

  static boolean lacksTheLevel(Results results, CellResult result) {
    StoreFacts store = results.store(result.cell().store());
    return killOf(result).isPresent()
        && (!store.durabilities().containsKey(levelOf(result))
            || store.has(levelOf(result), Caveat.NO_RECOVERY));
  }

  public Optional<Table> table() {
    List<Table.Column> columns =
        new ArrayList<>(List.of(Table.text("Store"), Table.text("Durability")));
    Stream.of("Opened", "Lost", "Acknowledged", "Wrong values", "Torn batches", "First read")
        .map(Table::number)
        .forEach(columns::add);
    return cells.isEmpty()
        ? Optional.empty()
        : Optional.of(new Table(columns, cells.stream().map(this::row).toList()));
  }

  /** A finding for each durability level, and one for batches. */
  List<Finding> findings() {
    List<Finding> findings = new ArrayList<>();
    for (Durability level : Durability.values()) {
      List<CellResult> tested =
          cells.stream().filter(result -> result.ok() && levelOf(result) == level).toList();
      StringJoiner text = new StringJoiner(" ");
      for (CellResult result : tested) {
        harmTo(result)
            .ifPresent(
                harm ->
                    text.add(
                        labelOf(result)
                            + settingsOf(result)
                            + " "
                            + harm
                            + remarkOn(result)
                            + judgementOf(result)));
      }
      Groups.of(
              tested.stream().filter(result -> harmTo(result).isEmpty()).toList(),
              RecoverySummary::kills)
          .forEach(
              sound ->
                  text.add(
                      "%s lost no acknowledged write in %s."
                          .formatted(
                              Formats.list(sound.stream().map(this::labelOf).toList()),
                              Counts.of(kills(sound.get(0)), "kill"))));
      if (!tested.isEmpty()) {
        findings.add(new Finding("durability " + level, text.toString()));
      }
    }
    String torn =
        Groups.of(
                cells.stream().filter(result -> total(result, Metric.TORN) > 0).toList(),
                this::promisesBatches)
            .stream()
            .map(
                alike ->
                    Formats.list(
                            alike.stream()
                                .map(result -> labelOf(result) + " at " + levelOf(result))
                                .toList())
                        + (promisesBatches(alike.get(0))
                            ? " kept only a part of some batch, against a promise of atomic batches."
                            : " kept a part of some batch, having promised no atomic batches."))
            .collect(joining(" "));
    if (!torn.isEmpty()) {
      findings.add(new Finding("torn batches", torn));
    }
    return findings;
  }

  boolean tested() {
    return cells.stream().anyMatch(CellResult::ok);
  }

  /** Why it cannot be said that a store loses no acknowledged write at a level, if it cannot. */
  Optional<String> doubtAbout(String store, Durability level) {
    List<CellResult> own =
        cells.stream().filter(result -> result.cell().store().equals(store)).toList();
    List<CellResult> atLevel = own.stream().filter(result -> levelOf(result) == level).toList();
    Optional<String> doubt =
        atLevel.isEmpty()
            ? Optional.of("was not killed")
            : atLevel.stream().flatMap(result -> doubtAbout(result).stream()).findFirst();
    Optional<Durability> safer =
        Stream.of(Durability.values())
            .filter(other -> other.compareTo(level) > 0)
            .filter(other -> own.stream().anyMatch(result -> levelOf(result) == other))
            .filter(other -> doubtAbout(store, other).isEmpty())
            .findFirst();
    return doubt.map(
        why ->
            "at durability "
                + level
                + " it "
                + why
                + safer.map(other -> "; at " + other + " it lost nothing").orElse(""));
  }

  private Optional<String> doubtAbout(CellResult result) {
    return result.ok()
        ? harmTo(result).map(harm -> harm + settingsOf(result))
        : Optional.of("has no result");
  }

  private static Optional<String> harmTo(CellResult result) {
    long shut = kills(result) - total(result, Metric.OPENED);
    long lost = total(result, Metric.LOST);
    long wrong = total(result, Metric.WRONG);
    List<String> harms = new ArrayList<>();
    if (lost > 0) {
      harms.add("lost " + Counts.of(lost, "acknowledged write"));
    }
    if (wrong > 0) {
      harms.add("returned " + Counts.of(wrong, "wrong value"));
    }
    if (shut > 0) {
      harms.add(
          "did not open, or could not be read, after "
              + shut
              + " of "
              + Counts.of(kills(result), "kill"));
    }
    return harms.isEmpty() ? Optional.empty() : Optional.of(Formats.list(harms));
  }

  private boolean promisesBatches(CellResult result) {
    return levelOf(result) != Durability.NONE
        && results.store(result.cell().store()).has(Capability.ATOMIC_BATCHES);
  }

  /** A store is blamed only for what its own promise rules out. */
  private String judgementOf(CellResult result) {
    if (levelOf(result) == Durability.NONE) {
      return ", at a level that promises nothing.";
    }
    boolean onlyInterrupted =
        total(result, Metric.LOST) == total(result, Metric.INTERRUPTED)
            && total(result, Metric.WRONG) == 0
            && total(result, Metric.OPENED) == kills(result);
    return onlyInterrupted && !promisesBatches(result)
        ? ", each of which was being overwritten at the kill; it makes no promise for those."
        : ", which this level should prevent.";
  }

  /** How the level was set up, and what the engine reported, as a loss may depend on either. */
  private String settingsOf(CellResult result) {
    String text =
        Stream.of(
                results
                    .store(result.cell().store())
                    .durabilities()
                    .getOrDefault(levelOf(result), ""),
                OptionsText.of(requireNonNull(result.conditions()).settings()))
            .filter(part -> !part.isEmpty())
            .collect(joining("; "));
    return text.isEmpty() ? "" : " (" + text + ")";
  }

  private static String remarkOn(CellResult result) {
    return result.measured().stream()
        .map(Outcome.Measured::remark)
        .filter(remark -> !remark.isEmpty())
        .findFirst()
        .map(remark -> " (" + remark + ")")
        .orElse("");
  }

  private List<String> row(CellResult result) {
    long opened = total(result, Metric.OPENED);
    // What a store that never opened still holds is unknown, not zero.
    Function<Metric, String> count =
        metric -> opened == 0 ? Formats.ABSENT : Counts.format(total(result, metric));
    return List.of(
        labelOf(result),
        levelOf(result).toString(),
        result.problem().map(Outcome::status).orElse(opened + " of " + kills(result)),
        count.apply(Metric.LOST),
        result.ok() ? Counts.format(total(result, Metric.ACKNOWLEDGED)) : Formats.ABSENT,
        count.apply(Metric.WRONG),
        count.apply(Metric.TORN),
        opened == 0
            ? Formats.ABSENT
            : Formats.timeWithMargin(result.rounds(Metric.FIRST_READ).estimate()));
  }

  private String labelOf(CellResult result) {
    return results.store(result.cell().store()).label() + traitsOf(result);
  }

  /** What tells a store's cells at one level apart. */
  private static String traitsOf(CellResult result) {
    return Maps.filterKeys(result.cell().labels(), name -> !name.equals(Settings.DURABILITY.name()))
        .entrySet()
        .stream()
        .map(
            option ->
                option.getKey().equals(Settings.AGE.name())
                    ? " aged " + option.getValue() + " s"
                    : " with " + Formats.option(option.getKey(), option.getValue()))
        .collect(joining());
  }

  private static Durability levelOf(CellResult result) {
    return result.cell().workload().durability();
  }

  private static int kills(CellResult result) {
    return result.measured().size();
  }

  private static long total(CellResult result, Metric metric) {
    return result.rounds(metric).byRound().values().stream().mapToLong(Math::round).sum();
  }
}
