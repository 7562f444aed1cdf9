package dev.kvbench.report;

import static java.util.stream.Collectors.joining;

import dev.kvbench.model.Counts;
import dev.kvbench.model.Metric;
import dev.kvbench.model.RunFacts;
import dev.kvbench.model.Slice;
import dev.kvbench.model.Traffic;
import dev.kvbench.result.CellResult;
import dev.kvbench.result.Results;
import java.util.List;
import java.util.OptionalDouble;

/** Where a cell was not timed whole, warm and steady. */
record TimingNotes(Results results) {
  /** Empty if there is nothing to say of these cells. */
  String on(List<CellResult> cells) {
    return (shortWarmup(cells) + unsteady(cells) + samples(cells)).strip();
  }

  /** For the top of the report, since the scoreboard uses such cells too. */
  List<String> warnings() {
    long cells = results.cells().stream().filter(result -> cutWarmup(result).isPresent()).count();
    return cells == 0
        ? List.of()
        : List.of(
            "In %s, short rounds of traffic cut the warm-up, which works against stores written for the JVM. A note above each chart says so; raise --seconds."
                .formatted(Counts.of(cells, "cell")));
  }

  /** What the harness alone took; empty if that was not measured. */
  static String floorOf(RunFacts run) {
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

  private static String shortWarmup(List<CellResult> cells) {
    OptionalDouble least =
        cells.stream().flatMapToDouble(result -> cutWarmup(result).stream()).min();
    return least.isEmpty()
        ? ""
        : "The warm-up was only %s s. Stores written for the JVM may still have been compiling, and so look slower than they are. "
            .formatted(Counts.plain(least.getAsDouble()));
  }

  /** Smoketests and recovery have no warm-up to cut. */
  private static OptionalDouble cutWarmup(CellResult result) {
    Traffic traffic = result.cell().traffic();
    double seconds = traffic == null || !result.ok() ? 0 : traffic.warmupSeconds();
    return seconds > 0 && seconds < Traffic.WARMUP_SECONDS
        ? OptionalDouble.of(seconds)
        : OptionalDouble.empty();
  }

  private String unsteady(List<CellResult> cells) {
    List<String> names =
        cells.stream()
            .filter(result -> result.unsteadyRounds() > 0)
            .map(
                result ->
                    "%s %s (%s of %s)"
                        .formatted(
                            labelOf(result),
                            result.cell().operation(),
                            result.unsteadyRounds(),
                            Counts.of(result.measured().size(), "round")))
            .distinct()
            .toList();
    return names.isEmpty()
        ? ""
        : "Never steadied in warm-up, and may still have been changing: "
            + Formats.list(names)
            + ". ";
  }

  private String samples(List<CellResult> cells) {
    List<String> names =
        cells.stream()
            .filter(result -> result.has(Slice.WHOLE, Metric.SAMPLED) && shareOf(result) < 1)
            .map(result -> labelOf(result) + " " + Formats.percent(shareOf(result)) + "%")
            .distinct()
            .toList();
    return names.isEmpty()
        ? ""
        : "A round of readKey timed only a seeded sample of the keys for: "
            + Formats.list(names)
            + ".";
  }

  private static double shareOf(CellResult result) {
    return result.rounds(Metric.SAMPLED).estimate().value();
  }

  private String labelOf(CellResult result) {
    return results.store(result.cell().store()).label();
  }
}
