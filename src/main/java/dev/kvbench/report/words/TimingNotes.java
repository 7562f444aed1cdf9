package dev.kvbench.report.words;

import static java.util.stream.Collectors.joining;

import dev.kvbench.result.CellResult;
import dev.kvbench.result.Results;
import dev.kvbench.result.RunFacts;
import dev.kvbench.spec.Metric;
import dev.kvbench.spec.Operation;
import dev.kvbench.spec.Slice;
import dev.kvbench.text.Counts;
import java.util.List;

/** Where a bulk pass was not timed whole and steady. */
public record TimingNotes(Results results) {
  /** Empty if there is nothing to say of these cells. */
  public String on(List<CellResult> cells) {
    return (unsteady(cells) + samples(cells)).strip();
  }

  /** What the harness alone took; empty if that was not measured. */
  public static String floorOf(RunFacts run) {
    return run.floor().stream()
        .map(
            floor ->
                "%s %s and %s B allocated"
                    .formatted(
                        floor.operation(),
                        Formats.time(floor.nanos()),
                        Math.round(floor.allocatedBytes())))
        .collect(joining("; "));
  }

  private String unsteady(List<CellResult> cells) {
    List<String> names =
        cells.stream()
            .filter(result -> result.unsteadyRounds() > 0)
            .map(
                result ->
                    "%s %s (%s of %s)"
                        .formatted(
                            results.labelOf(result),
                            result.cell().operation(),
                            result.unsteadyRounds(),
                            Counts.of(result.measured().size(), "round")))
            .distinct()
            .toList();
    return names.isEmpty()
        ? ""
        : "The speed was still changing after the warm-up for " + Words.list(names) + ". ";
  }

  private String samples(List<CellResult> cells) {
    List<String> names =
        cells.stream()
            .filter(result -> result.has(Slice.WHOLE, Metric.SAMPLED) && shareOf(result) < 1)
            .map(
                result ->
                    results.labelOf(result)
                        + (result.cell().operation() == Operation.READ_KEY
                            ? " "
                            : " " + result.cell().operation() + " ")
                        + Formats.percent(shareOf(result))
                        + "%")
            .distinct()
            .toList();
    return names.isEmpty()
        ? ""
        : "A round timed only this share of a pass for: " + Words.list(names) + ".";
  }

  private static double shareOf(CellResult result) {
    return result.mean(Metric.SAMPLED);
  }
}
