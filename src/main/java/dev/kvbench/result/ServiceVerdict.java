package dev.kvbench.result;

import com.google.common.collect.Comparators;
import com.google.common.collect.Lists;
import dev.kvbench.spec.Metric;
import dev.kvbench.spec.ServiceLevel;
import dev.kvbench.spec.Workload;
import dev.kvbench.stats.Estimate;
import dev.kvbench.stats.Histograms;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.function.Predicate;

/** Whether a cell met its service levels. The worse verdict comes later. */
public enum ServiceVerdict {
  PASSED,
  INCONCLUSIVE,
  FAILED;

  /** A store that does less than this share of its rate has a growing backlog. */
  public static final double KEPT_UP = 0.98;

  /**
   * The worst of a run's cells. A smoketest, and a cell with no figures, show nothing either way.
   */
  public static ServiceVerdict of(Results results) {
    return results.cells().stream()
        .filter(result -> !result.cell().workload().slo().isEmpty())
        .map(result -> results.ranks() && result.ok() ? of(result) : INCONCLUSIVE)
        .reduce(PASSED, Comparators::max);
  }

  /** Of a cell with figures. A search has passed if it found a rate. */
  public static ServiceVerdict of(CellResult result) {
    Workload workload = result.cell().workload();
    if (workload.searches()) {
      return ofRounds(result, round -> round.figure(Metric.MAX_RATE).orElseThrow() > 0);
    }
    return workload.slo().stream()
        .map(level -> of(result, level))
        .reduce(ofRate(result), Comparators::max);
  }

  /** Whether it kept up with its set rate and with each group's, counting the work it put off. */
  public static ServiceVerdict ofRate(CellResult result) {
    return ofRounds(
        result,
        round ->
            round.figure(Metric.THROUGHPUT).orElse(0.0) >= KEPT_UP * result.cell().workload().rate()
                && round.figure(Metric.KEPT_UP).orElse(1.0) >= KEPT_UP);
  }

  /**
   * It judges each round's share of calls over the limit. A percentile would vary a thousandfold
   * with one stall, and so leave a store that is far within its limit undecided.
   */
  public static ServiceVerdict of(CellResult result, ServiceLevel level) {
    List<List<String>> rounds =
        Lists.transform(result.measured(), round -> round.histogramsFor(level));
    List<Double> shares =
        rounds.stream().map(calls -> Histograms.shareFrom(calls, level.limitNanos())).toList();
    if (level.allowedShare() == 0 && Collections.max(shares) > 0) {
      return FAILED;
    }
    if (rounds.size() < 2
        || rounds.stream().mapToLong(Histograms::count).sum() < level.fewestCalls()) {
      return INCONCLUSIVE;
    }
    return Estimate.highestMean(shares) <= level.allowedShare()
        ? PASSED
        : Estimate.of(shares).low() > level.allowedShare() ? FAILED : INCONCLUSIVE;
  }

  private static ServiceVerdict ofRounds(CellResult result, Predicate<Outcome.Measured> passes) {
    List<Outcome.Measured> rounds = result.measured();
    return rounds.stream().allMatch(passes)
        ? PASSED
        : rounds.stream().noneMatch(passes) ? FAILED : INCONCLUSIVE;
  }

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
