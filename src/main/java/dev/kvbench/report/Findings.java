package dev.kvbench.report;

import static java.util.stream.Collectors.joining;

import com.google.common.collect.Iterables;
import dev.kvbench.model.Groups;
import dev.kvbench.model.Operation;
import dev.kvbench.result.CellResult;
import dev.kvbench.result.Rounds;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/** What a panel's figures allow us to say. A smoketest has findings on size alone. */
final class Findings {
  private Findings() {}

  static List<Finding> of(Panel panel) {
    List<Finding> findings = new ArrayList<>();
    for (List<CellResult> contest :
        panel.ranks() ? panel.contests() : List.<List<CellResult>>of()) {
      String text =
          panel.comparesStores()
              ? Standings.of(contest, panel::labelOf).inWords().orElse("")
              : panel.options().stream()
                  .flatMap(option -> effectOf(option, contest).stream())
                  .collect(joining(" "));
      if (!text.isEmpty()) {
        findings.add(new Finding(panel.nameOf(contest), text));
      }
    }
    if (panel.comparesStores()) {
      size(panel).ifPresent(findings::add);
    }
    return findings;
  }

  /** An option's values against each other, each averaged over the settings of the others. */
  private static Optional<String> effectOf(String option, List<CellResult> contest) {
    Function<CellResult, String> value = result -> result.cell().options().getOrDefault(option, "");
    List<List<CellResult>> byValue = Groups.of(contest, value);
    int settings = byValue.stream().mapToInt(List::size).max().orElse(0);
    // An average that lacks one of the settings would not be comparable with the rest.
    List<Standings.Rival> rivals =
        byValue.stream()
            .filter(cells -> cells.size() == settings && cells.stream().allMatch(CellResult::ok))
            .map(
                cells ->
                    new Standings.Rival(
                        Formats.option(option, value.apply(cells.get(0))),
                        Rounds.meanOf(cells.stream().map(CellResult::totalTime).toList())))
            .toList();
    return new Standings(rivals).inWords();
  }

  private static Optional<Finding> size(Panel panel) {
    List<CellResult> writes =
        panel.cellsOf(Operation.WRITE).stream()
            .filter(CellResult::ok)
            .sorted(Comparator.comparingDouble(CellResult::diskOverFlat))
            .toList();
    if (writes.size() < 2) {
      return Optional.empty();
    }
    Function<CellResult, String> share = write -> Formats.ratio(write.diskOverFlat());
    List<String> ends =
        Groups.of(writes, share).stream()
            .map(
                alike ->
                    "%s (%s)"
                        .formatted(
                            share.apply(alike.get(0)),
                            Formats.list(alike.stream().map(panel::labelOf).toList())))
            .toList();
    String range =
        ends.size() == 1 ? ends.get(0) : "from " + ends.get(0) + " to " + Iterables.getLast(ends);
    return Optional.of(new Finding("disk", "Against the flat array, sizes were " + range + "."));
  }
}
