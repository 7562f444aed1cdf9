package dev.kvbench.report;

import static java.util.stream.Collectors.joining;

import com.google.common.collect.Iterables;
import dev.kvbench.result.CellResult;
import dev.kvbench.result.Results;
import dev.kvbench.spec.Metric;
import dev.kvbench.spec.Operation;
import dev.kvbench.spec.Slice;
import dev.kvbench.stats.Groups;
import dev.kvbench.stats.Rounds;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.DoubleFunction;
import java.util.function.Function;

/** What a panel's figures allow us to say. A smoketest has findings on size alone. */
final class Findings {
  private Findings() {}

  static List<Finding> of(Panel panel) {
    List<Finding> findings = new ArrayList<>();
    for (List<CellResult> compared :
        panel.ranks() ? panel.comparisons() : List.<List<CellResult>>of()) {
      String text =
          panel.comparesStores()
              ? Standings.of(panel.results(), compared, panel::labelOf).inWords("faster").orElse("")
              : panel.options().stream()
                  .flatMap(option -> effectOf(panel.results(), option, compared).stream())
                  .collect(joining(" "));
      if (!text.isEmpty()) {
        findings.add(new Finding(panel.nameOf(compared), text));
      }
    }
    if (panel.comparesStores()) {
      size(panel).ifPresent(findings::add);
      cost(panel).filter(found -> panel.ranks()).ifPresent(findings::add);
    }
    return findings;
  }

  /** An option's values against each other, each averaged over the settings of the others. */
  private static Optional<String> effectOf(
      Results results, String option, List<CellResult> compared) {
    Function<CellResult, String> value = result -> result.cell().labels().getOrDefault(option, "");
    List<List<CellResult>> byValue = Groups.of(compared, value);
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
    return new Standings(results, rivals).inWords("faster");
  }

  private static Optional<Finding> size(Panel panel) {
    return range(
            panel.cellsOf(Operation.WRITE),
            panel::labelOf,
            write -> Optional.of(write).filter(CellResult::ok).map(CellResult::diskOverFlat),
            Formats::ratio)
        .map(range -> new Finding("disk", "Against the flat array, sizes were " + range + "."));
  }

  /** What a load took beyond its own thread's time, background compaction included. */
  private static Optional<Finding> cost(Panel panel) {
    Function<Metric, Optional<String>> range =
        metric ->
            range(
                panel.cellsOf(Operation.WRITE),
                panel::labelOf,
                write -> write.ranked(Slice.WHOLE, metric).map(rounds -> rounds.estimate().value()),
                value -> Formats.value(metric, value));
    return range
        .apply(Metric.CPU)
        .map(
            cpu ->
                "For each entry written, the whole process's CPU time was "
                    + cpu
                    + "."
                    + range
                        .apply(Metric.WRITTEN)
                        .map(bytes -> " Bytes to storage over bytes stored were " + bytes + ".")
                        .orElse(""))
        .map(text -> new Finding("true cost", text));
  }

  /** As {@code from 1 (a) to 2 (b and c)}. Empty unless two cells have the figure. */
  static Optional<String> range(
      List<CellResult> cells,
      Function<CellResult, String> label,
      Function<CellResult, Optional<Double>> figure,
      DoubleFunction<String> format) {
    List<Map.Entry<String, Double>> figures =
        cells.stream()
            .flatMap(
                cell ->
                    figure.apply(cell).map(value -> Map.entry(label.apply(cell), value)).stream())
            .sorted(Map.Entry.comparingByValue())
            .toList();
    if (figures.size() < 2) {
      return Optional.empty();
    }
    List<String> ends =
        Groups.of(figures, one -> format.apply(one.getValue())).stream()
            .map(
                alike ->
                    "%s (%s)"
                        .formatted(
                            format.apply(alike.get(0).getValue()),
                            Formats.list(alike.stream().map(Map.Entry::getKey).toList())))
            .toList();
    return Optional.of(
        ends.size() == 1 ? ends.get(0) : "from " + ends.get(0) + " to " + Iterables.getLast(ends));
  }
}
