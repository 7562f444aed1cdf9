package dev.kvbench.report;

import static java.util.stream.Collectors.joining;

import com.google.common.collect.Maps;
import dev.kvbench.model.Caveat;
import dev.kvbench.model.Durability;
import dev.kvbench.model.StoreFacts;
import dev.kvbench.report.view.Table;
import dev.kvbench.result.CellResult;
import dev.kvbench.result.Outcome;
import dev.kvbench.result.Results;
import dev.kvbench.spec.CrashRecovery;
import dev.kvbench.spec.Metric;
import dev.kvbench.spec.Settings;
import dev.kvbench.text.Counts;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** What stores kept when they were killed. Counts are sums over rounds: one loss is a loss. */
record RecoverySummary(Results results, List<CellResult> cells) {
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
    StoreFacts store = results.storeOf(result);
    return killOf(result).isPresent()
        && (!store.durabilities().containsKey(levelOf(result))
            || store.has(levelOf(result), Caveat.NO_RECOVERY));
  }

  Table table() {
    return Table.of(cells, CellResult::store)
        .text("Store", this::labelOf)
        .text("Durability", result -> levelOf(result).toString())
        .column(Table.number("Opened"), RecoverySummary::openings)
        .column(Table.number("Lost"), result -> harm(result, Metric.LOST))
        .number(
            "Acknowledged",
            result ->
                result.ok() ? Counts.format(total(result, Metric.ACKNOWLEDGED)) : Formats.ABSENT)
        .column(Table.number("Wrong values"), result -> harm(result, Metric.WRONG))
        .column(Table.number("Torn batches"), result -> harm(result, Metric.TORN))
        .number(
            "First read",
            result ->
                total(result, Metric.OPENED) == 0
                    ? Formats.ABSENT
                    : Formats.timeWithMargin(result.rounds(Metric.FIRST_READ).estimate()))
        .build();
  }

  boolean tested() {
    return cells.stream().anyMatch(CellResult::ok);
  }

  /**
   * Whether a store came to harm at a level that promises to keep writes, and that is no weaker
   * than this one.
   */
  boolean harmed(String store, Durability level) {
    return from(store, level)
        .anyMatch(result -> levelOf(result) != Durability.NONE && harmTo(result).isPresent());
  }

  /**
   * Why it cannot be said that a store loses no acknowledged write at a level, if it cannot. A loss
   * at a stronger level counts too, since a few kills can miss one.
   */
  Optional<String> doubtAbout(String store, Durability level) {
    if (from(store, level).noneMatch(result -> levelOf(result) == level)) {
      return Optional.of("at durability " + level + " it was not killed");
    }
    Optional<Durability> safer =
        Stream.of(Durability.values())
            .filter(other -> other.compareTo(level) > 0 && doubtAbout(store, other).isEmpty())
            .findFirst();
    return from(store, level)
        .flatMap(
            result ->
                (result.ok() ? harmTo(result) : Optional.of("has no result"))
                    .map(harm -> "at durability " + levelOf(result) + " it " + harm).stream())
        .findFirst()
        .map(why -> why + safer.map(other -> "; at " + other + " it lost nothing").orElse(""));
  }

  private Stream<CellResult> from(String store, Durability level) {
    return cells.stream()
        .filter(result -> result.store().equals(store) && levelOf(result).compareTo(level) >= 0);
  }

  static Optional<String> harmTo(CellResult result) {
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
    return harms.isEmpty() ? Optional.empty() : Optional.of(Words.list(harms));
  }

  private static Table.Field openings(CellResult result) {
    long opened = total(result, Metric.OPENED);
    return Table.Field.badIf(
        opened < kills(result),
        result.problem().map(Outcome::status).orElse(opened + " of " + kills(result)));
  }

  /** What a store that never opened still holds is unknown, not zero. */
  private static Table.Field harm(CellResult result, Metric metric) {
    return total(result, Metric.OPENED) == 0
        ? Table.Field.of(Formats.ABSENT)
        : Table.Field.badIf(total(result, metric) > 0, Counts.format(total(result, metric)));
  }

  String labelOf(CellResult result) {
    return results.labelOf(result) + traitsOf(result);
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

  static Durability levelOf(CellResult result) {
    return result.cell().workload().durability();
  }

  static int kills(CellResult result) {
    return result.measured().size();
  }

  static long total(CellResult result, Metric metric) {
    return result.rounds(metric).byRound().values().stream().mapToLong(Math::round).sum();
  }
}
