package dev.kvbench.report.words;

import static java.util.Objects.requireNonNull;

import dev.kvbench.model.Caveat;
import dev.kvbench.model.Durability;
import dev.kvbench.result.CellResult;
import dev.kvbench.result.Conditions;
import dev.kvbench.result.Results;
import dev.kvbench.spec.Cell;
import dev.kvbench.spec.Operation;
import dev.kvbench.stats.Groups;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** What some stores of a chart gain over others, which its figures do not show. */
public record FairnessNotes(Results results) {
  static final String LOSES_COMMITS = "Some crashes are known to lose commits of %s.";

  /** From here on, touching a value reads only a small part of it. */
  private static final int LARGE_VALUE = 1_024;

  /** Empty unless a store wrote at a level at which a crash can do more harm than it admits. */
  public String crashRisks(List<CellResult> cells) {
    String losing = Words.stores(results, cells.stream().filter(this::losesCommits).toList());
    return Words.sentences(
        Stream.of(corruptionRisk(cells), losing.isEmpty() ? "" : LOSES_COMMITS.formatted(losing)));
  }

  /** Work that asks for no durability is promised nothing, even if it runs at a stronger level. */
  boolean losesCommits(CellResult result) {
    return hasCaveat(result, Caveat.LOSES_COMMITS)
        && result.cell().workload().durability() != Durability.NONE;
  }

  private String corruptionRisk(List<CellResult> cells) {
    List<String> stores =
        Groups.of(cells.stream().filter(this::isAtRisk).toList(), this::settingOf).stream()
            .map(
                alike ->
                    Words.stores(results, alike)
                        + " with "
                        + requireNonNull(alike.get(0).conditions()).durability().inWords()
                        + " ("
                        + settingOf(alike.get(0))
                        + ")")
            .toList();
    return stores.isEmpty()
        ? ""
        : "A crash of the operating system or a power cut can corrupt these stores, and not only lose their last commits: "
            + String.join("; ", stores)
            + ".";
  }

  /** Empty unless reads only touched large values. */
  public String touchedValues(List<CellResult> cells) {
    if (cells.stream().noneMatch(result -> result.ok() && touchesLargeValues(result.cell()))) {
      return "";
    }
    boolean readInFull =
        cells.stream().anyMatch(result -> result.cell().operation() == Operation.READ_FULL);
    return "A read touches both ends of its value and a word in each 4 KB, which favours a store that lends the value over one that copies it."
        + (readInFull
            ? " readFull and readCrc read every byte."
            : " The bulk pass readFull reads every byte.");
  }

  private static boolean touchesLargeValues(Cell cell) {
    return cell.data().valueSize() >= LARGE_VALUE
        && cell.workload()
            .match(
                pass ->
                    Set.of(Operation.READ_KEY, Operation.READ_SEQ, Operation.READ_REV)
                        .contains(pass.operation()),
                traffic -> traffic.mix().writePercent() < 100,
                replay -> replay.trace().mix().writePercent() < 100,
                recovery -> false);
  }

  boolean isAtRisk(CellResult result) {
    return hasCaveat(result, Caveat.OS_CRASH_CORRUPTS);
  }

  private boolean hasCaveat(CellResult result, Caveat caveat) {
    Conditions given = result.conditions();
    return given != null
        && result.cell().workload().writes()
        && results.storeOf(result).has(given.durability(), caveat);
  }

  private String settingOf(CellResult result) {
    return requireNonNull(
        results
            .storeOf(result)
            .durabilities()
            .get(requireNonNull(result.conditions()).durability()));
  }
}
