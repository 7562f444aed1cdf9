package dev.kvbench.report.words;

import dev.kvbench.diagnosis.SlowCause;
import dev.kvbench.result.CellResult;
import dev.kvbench.spec.Cause;
import dev.kvbench.spec.Metric;
import dev.kvbench.spec.Part;
import dev.kvbench.spec.Slice;

/** Says why a cell's calls were slow, with the figures that show it. */
public final class CauseWords {
  private CauseWords() {}

  /** A clause that can follow a colon. */
  public static String of(CellResult result, Cause cause) {
    return switch (cause) {
      case COMMIT ->
          "commits take %s of the time, at %s each"
              .formatted(
                  shareOfTime(result, SlowCause.commitNanos(result) / result.cell().threads()),
                  Formats.time(result.meanOrZero(new Slice(Part.COMMIT, null), Metric.TIME)));
      case LOCK -> "it takes one writer at a time, so writers wait for each other";
      case GC ->
          "garbage collection stops it for %s of the time, in pauses of %s"
              .formatted(
                  shareOfTime(result, mean(result, Metric.GC_PAUSED)),
                  Formats.time(
                      mean(result, Metric.GC_PAUSED)
                          / Math.max(1, mean(result, Metric.GC_PAUSES))));
      case STALL ->
          "it stalls, which held calls up for as long as " + Formats.time(mean(result, Metric.MAX));
      case IO ->
          "it waits for storage, and reads %s for each operation"
              .formatted(Formats.bytes(mean(result, Metric.BYTES_READ)));
      case SATURATION ->
          "it is saturated, so calls wait for earlier calls or for a core that its own threads hold";
      case MACHINE ->
          "other programs or the hypervisor held it up for %s%% of the time"
              .formatted(Formats.percent(mean(result, Metric.DISTURBED)));
    };
  }

  private static String shareOfTime(CellResult result, double nanos) {
    return Formats.percent(Math.min(1, nanos / result.elapsed().estimate().value())) + "%";
  }

  private static double mean(CellResult result, Metric metric) {
    return result.meanOrZero(Slice.WHOLE, metric);
  }
}
