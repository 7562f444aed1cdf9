package dev.kvbench.question.level;

import com.google.common.collect.Comparators;
import com.google.common.collect.Lists;
import dev.kvbench.result.CellResult;
import dev.kvbench.result.Outcome;
import dev.kvbench.spec.Metric;
import dev.kvbench.spec.Procedure;
import dev.kvbench.spec.ServiceLevel;
import dev.kvbench.spec.Workload;
import dev.kvbench.stats.Estimate;
import dev.kvbench.stats.Histograms;
import dev.kvbench.stats.Verdict;
import java.util.Collections;
import java.util.List;
import java.util.function.Predicate;

/** Whether a cell met its service levels, and kept up with its rate. */
public final class ServiceVerdicts {
  /** A store that does less than this share of its rate has a growing backlog. */
  private static final double KEPT_UP = 0.98;

  private ServiceVerdicts() {}

  public static boolean keptUp(double throughput, double rate) {
    return throughput >= KEPT_UP * rate;
  }

  /** Of a cell with figures. A search has passed if it found a rate. */
  public static Verdict of(CellResult result) {
    Workload workload = result.cell().workload();
    if (workload.procedure().searches()) {
      return ofRounds(result, round -> round.figure(Metric.MAX_RATE).orElseThrow() > 0);
    }
    return workload.procedure().slo().stream()
        .map(level -> of(result, level))
        .reduce(ofRate(result), Comparators::max);
  }

  /** Whether it kept up with its set rate and with each group's, counting the work it put off. */
  public static Verdict ofRate(CellResult result) {
    return ofRounds(
        result,
        round ->
            keptUp(
                    round.figure(Metric.THROUGHPUT).orElse(0.0),
                    (double) result.cell().workload().procedure().rate())
                && keptUp(round.figure(Metric.KEPT_UP).orElse(1.0), 1));
  }

  /** Whether it missed a set rate in some round. Traffic on a cold cache is not judged. */
  public static boolean fellBehind(CellResult result) {
    return result.ok()
        && !result.cell().workload().procedure().records(Procedure.Recording.COLD)
        && ofRate(result) != Verdict.PASSED;
  }

  /**
   * It judges each round's share of calls over the limit. A percentile would vary a thousandfold
   * with one stall, and so leave a store that is far within its limit undecided.
   */
  public static Verdict of(CellResult result, ServiceLevel level) {
    List<List<String>> rounds =
        Lists.transform(result.measured(), round -> round.histogramsFor(level));
    List<Double> shares =
        rounds.stream().map(calls -> Histograms.shareFrom(calls, level.limitNanos())).toList();
    if (level.allowedShare() == 0 && Collections.max(shares) > 0) {
      return Verdict.FAILED;
    }
    if (rounds.size() < 2
        || rounds.stream().mapToLong(Histograms::count).sum() < level.fewestCalls()) {
      return Verdict.INCONCLUSIVE;
    }
    return Estimate.highestMean(shares) <= level.allowedShare()
        ? Verdict.PASSED
        : Estimate.of(shares).low() > level.allowedShare() ? Verdict.FAILED : Verdict.INCONCLUSIVE;
  }

  private static Verdict ofRounds(CellResult result, Predicate<Outcome.Measured> passes) {
    List<Outcome.Measured> rounds = result.measured();
    return rounds.stream().allMatch(passes)
        ? Verdict.PASSED
        : rounds.stream().noneMatch(passes) ? Verdict.FAILED : Verdict.INCONCLUSIVE;
  }
}
