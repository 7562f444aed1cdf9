package dev.kvbench.run.estimate;

import static java.util.stream.Collectors.joining;

import com.google.common.collect.Streams;
import com.google.common.math.LongMath;
import dev.kvbench.model.BadInputException;
import dev.kvbench.plan.Experiment;
import dev.kvbench.plan.Request;
import dev.kvbench.plan.Schedule;
import dev.kvbench.plan.SharedCells;
import dev.kvbench.plan.Step;
import dev.kvbench.plan.TimeEstimates;
import dev.kvbench.plan.UnusedFlags;
import dev.kvbench.probe.Machine;
import dev.kvbench.probe.Memory;
import dev.kvbench.result.Warning;
import dev.kvbench.run.process.Setup;
import dev.kvbench.spec.Cell;
import dev.kvbench.spec.DataShape;
import dev.kvbench.spec.Effort;
import dev.kvbench.spec.SpeedModel;
import dev.kvbench.stats.Groups;
import dev.kvbench.text.Counts;
import dev.kvbench.text.Durations;
import dev.kvbench.text.Sizes;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.ToLongFunction;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/** The time, disk and memory that the remaining steps are expected to take. */
public record RunEstimate(
    Experiment experiment, List<Step> steps, Setup setup, List<Warning> otherWarnings) {
  /** The plan as it is printed before a run. */
  @Override
  public String toString() {
    return Stream.of(
            Stream.of(headline()),
            details().stream(),
            shared().stream(),
            estimates().stream(),
            experiment.refusals().values().stream()
                .distinct()
                .map(why -> "Unsupported: " + why + "."),
            warnings().stream().map(warning -> "Warning: " + warning.text()),
            fit().refusals().stream()
                .map(why -> "Warning: This does not fit, and a run would be refused: " + why + "."))
        .flatMap(Function.identity())
        .collect(joining("\n"));
  }

  public void refuseWhatCannotFit() {
    List<String> refusals = fit().refusals();
    if (!refusals.isEmpty()) {
      throw new BadInputException(refusals.get(0));
    }
  }

  /** What could spoil the figures. There are none if nothing is left to measure. */
  public List<Warning> warnings() {
    Stream<String> ofRequest =
        Stream.concat(
            experiment.cells().stream()
                .map(experiment::studyOf)
                .flatMap(study -> study.origin().warnings().stream())
                .distinct(),
            UnusedFlags.warnings(experiment).stream());
    Stream<String> ofRoom = Stream.concat(fit().warnings().stream(), crowded().stream());
    return steps.isEmpty()
        ? List.of()
        : Streams.concat(
                ofRequest.map(Warning::new), otherWarnings.stream(), ofRoom.map(Warning::new))
            .toList();
  }

  private Optional<String> crowded() {
    MachineLimits limits = MachineLimits.in(setup.scratchParent());
    List<Step> apart = steps.stream().filter(step -> !limits.mayHold(step)).toList();
    return apart.isEmpty() ? Optional.empty() : Optional.of(MachineLimits.warningFor(apart));
  }

  /** The most bare keys and values that are loaded at once, by stores that take turns. */
  private long mostTogether() {
    MachineLimits limits = MachineLimits.in(setup.scratchParent());
    return steps.stream()
        .filter(limits::mayHold)
        .mapToLong(step -> step.byDataSet().size() * step.load().data().flatBytes())
        .max()
        .orElse(0);
  }

  private ResourceCheck fit() {
    return new ResourceCheck(
        experiment,
        steps.stream().flatMap(step -> step.cells().stream()).distinct().toList(),
        setup);
  }

  private String headline() {
    Request request = experiment.request();
    return "kvbench %s%s: %s on %s, %s%s"
        .formatted(
            request.mode(),
            request.shard().count() == 1 ? "" : ", shard " + request.shard(),
            Counts.of(experiment.supported().size(), "cell"),
            Counts.of(experiment.stores().size(), "store"),
            Counts.of(request.rounds(), "round")
                + (!(request.effort() instanceof Effort.Precision)
                    ? ""
                    : request.gates()
                        ? " and more until the gate is decided"
                        : " and more until --precision " + request.effort()),
            request.overrides().memoryCap() == 0
                ? ""
                : ", capped at " + Sizes.format(request.overrides().memoryCap()));
  }

  /** A line for each study. */
  private List<String> details() {
    return Groups.of(experiment.supported(), Cell::study).stream()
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
    int count = SharedCells.of(experiment).copied().size();
    return count == 0
        ? Optional.empty()
        : Optional.of(
            "Shared: the same work in another study gives the figures of "
                + Counts.of(count, "cell")
                + ".");
  }

  private String time() {
    Effort effort = experiment.request().effort();
    if (effort.budget().isPresent()) {
      return (effort instanceof Effort.Budget ? "Time: fitted to" : "Time: at most")
          + " --budget "
          + effort.budget().get()
          + ".";
    }
    TimeEstimates timing = new TimeEstimates(experiment);
    List<Step> all =
        Stream.concat(
                steps.stream(), new Schedule(experiment).steps(setup.unscoredRounds()).stream())
            .toList();
    return "Time: about %s to %s, by how fast the stores and the disk are%s."
        .formatted(
            Durations.clock(timing.estimate(all, SpeedModel.Guess.FAST)),
            Durations.clock(timing.estimate(all, SpeedModel.Guess.SLOW)),
            effort.choosesRounds() ? ", before any further rounds" : "");
  }

  private List<String> estimates() {
    if (steps.isEmpty()) {
      return List.of();
    }
    ResourceCheck fit = fit();
    long together = mostTogether();
    return List.of(
        time(),
        "Disk: about %s to %s at a time, of %s free; stores take 1 to %s times their bare keys and values%s."
            .formatted(
                Sizes.rounded(Math.max(fit.largestData(), together)),
                Sizes.rounded(
                    Math.max(
                        fit.mostDisk(),
                        LongMath.saturatedMultiply(ResourceCheck.DISK_OVERHEAD, together))),
                Sizes.rounded(Machine.freeBytes(setup.scratchParent())),
                ResourceCheck.DISK_OVERHEAD,
                fit.writesTraffic()
                    ? ", and under traffic some keep every version for a while"
                    : ""),
        "Memory: as much again to keep them cached, and a heap of up to %s for each worker, of %s in all."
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
