package dev.kvbench.run;

import static java.util.stream.Collectors.joining;

import com.google.common.collect.Streams;
import dev.kvbench.model.BadInputException;
import dev.kvbench.model.Budget;
import dev.kvbench.model.Cell;
import dev.kvbench.model.Counts;
import dev.kvbench.model.DataShape;
import dev.kvbench.model.Durations;
import dev.kvbench.model.Groups;
import dev.kvbench.model.Sizes;
import dev.kvbench.probe.Machine;
import dev.kvbench.probe.Memory;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.ToLongFunction;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/**
 * What the turns that are left will take, as far as that is known before they run.
 *
 * @param spoilers the machine's warnings
 */
record Forecast(Plan plan, List<Plan.Turn> turns, Setup setup, List<String> spoilers) {
  /** The plan as it is printed before a run. */
  @Override
  public String toString() {
    return Stream.of(
            Stream.of(headline()),
            details().stream(),
            shared().stream(),
            estimates().stream(),
            plan.capRefusals().values().stream().map(why -> "Unsupported: " + why + "."),
            warnings().stream().map(warning -> "Warning: " + warning),
            fit().misfits().stream()
                .map(why -> "Warning: This does not fit, and a run would be refused: " + why + "."))
        .flatMap(Function.identity())
        .collect(joining("\n"));
  }

  void refuseMisfit() {
    List<String> misfits = fit().misfits();
    if (!misfits.isEmpty()) {
      throw new BadInputException(misfits.get(0));
    }
  }

  /** What would spoil the figures. None can spoil those that are already saved. */
  List<String> warnings() {
    return turns.isEmpty()
        ? List.of()
        : Streams.concat(
                plan.cells().stream()
                    .map(plan::studyOf)
                    .flatMap(study -> study.origin().warnings().stream())
                    .distinct(),
                IdleFlags.warnings(plan).stream(),
                spoilers.stream(),
                fit().warnings().stream())
            .toList();
  }

  private Fit fit() {
    return new Fit(
        plan, turns.stream().flatMap(turn -> turn.cells().stream()).distinct().toList(), setup);
  }

  private String headline() {
    Request request = plan.request();
    return "kvbench %s%s: %s on %s, %s%s"
        .formatted(
            request.mode(),
            request.shard().count() == 1 ? "" : ", shard " + request.shard(),
            Counts.of(plan.supported().size(), "cell"),
            Counts.of(plan.stores().size(), "store"),
            Counts.of(request.rounds(), "round"),
            request.overrides().memoryCap() == 0
                ? ""
                : ", capped at " + Sizes.format(request.overrides().memoryCap()));
  }

  /** A line for each study. */
  private List<String> details() {
    return Groups.of(plan.supported(), Cell::study).stream()
        .map(
            cells ->
                "  %s: %s, %s entries, %s bytes of data at a time"
                    .formatted(
                        cells.get(0).study(),
                        Counts.of(cells.size(), "cell"),
                        range(cells, DataShape::entries),
                        range(cells, DataShape::flatBytes)))
        .toList();
  }

  private Optional<String> shared() {
    int count = Sharing.of(plan).borrowing().size();
    return count == 0
        ? Optional.empty()
        : Optional.of(
            "Shared: the same work in another study gives the figures of "
                + Counts.of(count, "cell")
                + ".");
  }

  private String time() {
    Budget budget = plan.request().budget();
    if (budget != null) {
      return "Time: fitted to --budget " + budget + ".";
    }
    Timing timing = new Timing(plan);
    List<Plan.Turn> all =
        Stream.concat(turns.stream(), new Schedule(plan).turns(setup.profile() ? 1 : 0).stream())
            .toList();
    return "Time: about %s to %s, by how fast the stores and the disk are."
        .formatted(
            Durations.clock(timing.estimate(all, Pace.Guess.FAST)),
            Durations.clock(timing.estimate(all, Pace.Guess.SLOW)));
  }

  private List<String> estimates() {
    if (turns.isEmpty()) {
      return List.of();
    }
    Fit fit = fit();
    return List.of(
        time(),
        "Disk: about %s to %s at a time, of %s free; stores take 1 to %s times their bare keys and values%s."
            .formatted(
                Sizes.rounded(fit.largestData()),
                Sizes.rounded(fit.mostDisk()),
                Sizes.rounded(Machine.freeBytes(setup.scratchParent())),
                Fit.DISK_OVERHEAD,
                fit.writesTraffic()
                    ? ", and under traffic some keep every version for a while"
                    : ""),
        "Memory: as much again to keep them cached, and a heap of up to %s, of %s in all."
            .formatted(
                Sizes.rounded(Runtime.getRuntime().maxMemory()), Sizes.rounded(Memory.limit())));
  }

  private static String range(List<Cell> cells, ToLongFunction<DataShape> measure) {
    LongSummaryStatistics sizes =
        cells.stream().map(Cell::data).mapToLong(measure).summaryStatistics();
    return LongStream.of(sizes.getMin(), sizes.getMax())
        .distinct()
        .mapToObj(Counts::format)
        .collect(joining(" to "));
  }
}
