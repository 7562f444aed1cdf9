package dev.kvbench.question.level;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Lists;
import dev.kvbench.result.CellResult;
import dev.kvbench.spec.Metric;
import dev.kvbench.spec.Part;
import dev.kvbench.spec.Slice;
import dev.kvbench.stats.Estimate;
import dev.kvbench.stats.Growth;
import java.util.List;
import java.util.Optional;

/** The course of one kind of memory in every round of a soak. */
public record MemoryTrend(List<Growth> rounds) {
  /** The usual size of an LSM store's write buffer, which grows steadily until it is full. */
  private static final long WRITE_BUFFER_BYTES = 64 << 20;

  /** Empty unless the cell has a series of that kind. */
  public static Optional<MemoryTrend> of(CellResult result, Metric kind) {
    List<Slice> points =
        result.slices().stream()
            .filter(slice -> slice.at() != null && result.has(slice, kind))
            .toList();
    if (points.isEmpty() || points.size() % 4 != 0) {
      return Optional.empty();
    }
    return Optional.of(
        new MemoryTrend(
            result.measured().stream()
                .map(
                    round ->
                        Growth.of(
                            Lists.transform(
                                points, point -> requireNonNull(round.figure(point, kind))),
                            result.cell().workload().timeLimit()))
                .toList()));
  }

  /** Whether a store wrote less than one write buffer in the quarter that is not judged. */
  public static boolean mayStillFillBuffers(CellResult result) {
    return result.ok()
        && result.cell().workload().writes()
        && result.meanOrZero(new Slice(Part.WRITE, null), Metric.SAMPLES)
                * result.cell().data().entrySize()
                / 4
            < WRITE_BUFFER_BYTES;
  }

  /** Unclear unless all rounds agree. */
  public Growth.Course course() {
    return rounds.stream().map(Growth::course).distinct().count() == 1
        ? rounds.get(0).course()
        : Growth.Course.UNCLEAR;
  }

  public Estimate peak() {
    return Estimate.of(Lists.transform(rounds, Growth::peak));
  }

  public Estimate perSecond() {
    return Estimate.of(Lists.transform(rounds, Growth::perSecond));
  }
}
