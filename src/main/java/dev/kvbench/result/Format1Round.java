package dev.kvbench.result;

import dev.kvbench.spec.Cell;
import dev.kvbench.spec.Metric;
import dev.kvbench.spec.Part;
import dev.kvbench.spec.Slice;
import org.jspecify.annotations.Nullable;

/**
 * A round of traffic from a file of format 1, whose throughput left out settling. Rankings and
 * comparisons count that in, so that they treat old and new runs alike.
 */
record Format1Round(Cell cell, Outcome.Measured round) {
  /** Later formats record how long each round of traffic took. */
  static boolean isOne(Outcome.Measured round) {
    return round.figure(Metric.SAMPLES).isPresent() && round.figure(Metric.ELAPSED).isEmpty();
  }

  @Nullable Double figure(Slice slice, Metric metric) {
    Double saved = round.figure(slice, metric);
    double operations = round.figure(Metric.SAMPLES).orElse(0.0);
    double rate = round.figure(Metric.THROUGHPUT).orElse(0.0);
    if (slice.at() != null || operations == 0 || rate == 0) {
      return saved;
    }
    double elapsed = 1e9 * operations / rate;
    // The settling of scans was saved for each entry scanned, and their count was not.
    double settle =
        cell.operation().scans() ? 0 : operations * round.figure(Metric.SETTLE).orElse(0.0);
    Double calls = round.figure(slice, Metric.SAMPLES);
    if (metric == Metric.ELAPSED) {
      return elapsed;
    }
    if (metric == Metric.SETTLE && slice.part() == Part.WRITE && calls != null) {
      return settle / calls;
    }
    if (metric == Metric.THROUGHPUT && saved != null && cell.workload().procedure().rate() == 0) {
      return saved * (elapsed / (elapsed + settle));
    }
    return saved;
  }
}
