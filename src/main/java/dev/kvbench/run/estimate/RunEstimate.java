package dev.kvbench.run.estimate;

import static java.util.stream.Collectors.joining;

import com.google.common.collect.Streams;
import dev.kvbench.model.BadInputException;
import dev.kvbench.model.Requirement;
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
            excluded().stream(),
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

  /**
   * What the files are likely to take at the most. Stores that take turns are all on disk at once.
   */
  private long usualDisk() {
    MachineLimits limits = MachineLimits.in(setup.scratchParent());
    ResourceCheck fit = fit();
    return steps.stream()
        .mapToLong(
            step -> {
              LongSummaryStatistics sets =
                  step.byDataSet().stream()
                      .mapToLong(set -> fit.usualDisk(set.cells().get(0)))
                      .summaryStatistics();
              return limits.mayHold(step) ? sets.getSum() : sets.getMax();
            })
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
            Counts.of(experiment.supported().size(), "measurement"),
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
                        Counts.of(cells.size(), "measurement"),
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
                + Counts.of(count, "measurement")
                + ".");
  }

  private Optional<String> excluded() {
    return Optional.of(experiment.excluded())
        .filter(reasons -> !reasons.isEmpty())
        .map(reasons -> "--require leaves out " + Requirement.inWords(reasons) + ".");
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
    return "Time: about %s%s."
        .formatted(
            Durations.clock(timing.estimate(all, SpeedModel.Guess.USUAL)),
            effort.choosesRounds() ? ", before any further rounds" : "");
  }

  private List<String> estimates() {
    if (steps.isEmpty()) {
      return List.of();
    }
    return List.of(
        time(),
        "Disk: about %s at a time, of %s free, and as much memory to keep it cached, of %s."
            .formatted(
                Sizes.rounded(usualDisk()),
                Sizes.rounded(Machine.freeBytes(setup.scratchParent())),
                Sizes.rounded(Memory.limit())));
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
