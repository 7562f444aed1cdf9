package dev.kvbench.question.level;

import com.google.common.collect.Comparators;
import dev.kvbench.result.CellResult;
import dev.kvbench.result.Outcome;
import dev.kvbench.spec.Metric;
import dev.kvbench.spec.Part;
import dev.kvbench.spec.Procedure;
import dev.kvbench.spec.ServiceLevel;
import dev.kvbench.spec.Slice;
import dev.kvbench.spec.Traffic;
import dev.kvbench.stats.Estimate;
import dev.kvbench.stats.Histograms;
import dev.kvbench.stats.Verdict;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * Whether a cell met its service levels, and kept up with its rate. It passes only by what was
 * observed, and fails only by what it would have done on an undisturbed machine.
 */
public final class ServiceVerdicts {
  /** A store that does less than this share of its rate has a growing backlog. */
  private static final double KEPT_UP = 0.98;

  /**
   * One round has no interval, so its share of slow calls must be this many times off the limit.
   */
  private static final double MARGIN_OF_ONE_ROUND = 4;

  /** A store that leaves more than this share of its time's work for later was falling behind. */
  private static final double MOST_DEFERRED = 0.1;

  /** Of the last quarter of a round over the first. */
  private static final double MOST_SLOWDOWN = 1.5;

  /** A search that found no rate shows nothing if the machine took this share of its time. */
  private static final double MUCH_DISTURBED = 0.25;

  private static final Slice WRITES = new Slice(Part.WRITE, null);

  private ServiceVerdicts() {}

  public static boolean keptUp(double throughput, double rate) {
    return throughput >= KEPT_UP * rate;
  }

  /** Of a cell with figures. A search has passed if it found a rate. */
  public static Verdict of(CellResult result) {
    if (result.cell().workload().procedure().searches()) {
      Predicate<Outcome.Measured> found = round -> round.figure(Metric.MAX_RATE).orElseThrow() > 0;
      return ofRounds(result, found, found.or(round -> disturbed(round) > MUCH_DISTURBED));
    }
    Verdict limits = ofLimits(result);
    // Memory alone, at no set rate, makes no claim on speed.
    Procedure procedure = result.cell().workload().procedure();
    return limits == Verdict.PASSED
            && (procedure.rate() > 0 || !procedure.slo().isEmpty())
            && !isSteady(result)
        ? Verdict.INCONCLUSIVE
        : limits;
  }

  /** By its rate and its levels alone, whether or not it was steady. */
  public static Verdict ofLimits(CellResult result) {
    return Comparators.max(ofSpeed(result), ofMemory(result));
  }

  /**
   * Memory that is still rising may yet exceed its limit, so it does not pass. Without a limit, any
   * does.
   */
  public static Verdict ofMemory(CellResult result) {
    long limit = result.cell().workload().procedure().memoryLevel();
    Predicate<Outcome.Measured> within = round -> round.figure(Metric.RSS_ANON).orElse(0.0) < limit;
    return limit == 0
        ? Verdict.PASSED
        : ofRounds(result, within.and(ServiceVerdicts::levelled), within);
  }

  /** Whether its memory had levelled off in every round. */
  public static boolean levelled(CellResult result) {
    return result.measured().stream().allMatch(ServiceVerdicts::levelled);
  }

  private static boolean levelled(Outcome.Measured round) {
    return round.figure(Metric.LEVELLED).orElse(0.0) > 0;
  }

  /**
   * Whether its undisturbed calls missed the rate or a limit on latency, whatever their interval.
   */
  public static boolean missesOnAverage(CellResult result) {
    return fellBehind(result)
        || levelsOf(result)
            .anyMatch(
                level ->
                    Histograms.valueAt(
                            result.measured().stream()
                                .flatMap(round -> round.undisturbedFor(level).stream())
                                .toList(),
                            level.percentile())
                        >= level.limitNanos());
  }

  /** By its rate and its limits on latency. */
  public static Verdict ofSpeed(CellResult result) {
    return levelsOf(result)
        .map(level -> of(result, level))
        .reduce(ofRate(result), Comparators::max);
  }

  /** Whether it kept up with its set rate and with each group's, counting the work it put off. */
  public static Verdict ofRate(CellResult result) {
    return ofRounds(
        result, round -> keptUp(result, round::figure, 1), round -> mayHaveKeptUp(result, round));
  }

  /**
   * Whether it missed a set rate in some round, by itself. Traffic on a cold cache is not judged.
   */
  public static boolean fellBehind(CellResult result) {
    return !result.cell().workload().procedure().records(Procedure.Recording.COLD)
        && !result.measured().stream().allMatch(round -> keptUp(result, round::undisturbed, 1));
  }

  public static Verdict of(CellResult result, ServiceLevel level) {
    return judge(result, level, observedShares(result, level)) == Verdict.PASSED
        ? Verdict.PASSED
        : judge(result, level, ownShares(result, level)) == Verdict.FAILED
            ? Verdict.FAILED
            : Verdict.INCONCLUSIVE;
  }

  /** Whether it missed something as observed, and nothing that can be held against it. */
  public static boolean missedByTheMachine(CellResult result) {
    if (result.cell().workload().procedure().searches()) {
      return result.measured().stream()
              .allMatch(round -> round.figure(Metric.MAX_RATE).orElseThrow() == 0)
          && of(result) == Verdict.INCONCLUSIVE;
    }
    boolean ownMiss =
        levelsOf(result)
                .anyMatch(level -> Collections.max(ownShares(result, level)) > level.allowedShare())
            || !result.measured().stream().allMatch(round -> mayHaveKeptUp(result, round));
    return !ownMiss
        && ofMemory(result) == Verdict.PASSED
        && (ofRate(result) != Verdict.PASSED
            || levelsOf(result)
                .anyMatch(
                    level ->
                        of(result, level) != Verdict.PASSED
                            && Collections.max(observedShares(result, level))
                                > level.allowedShare()));
  }

  /**
   * Whether it may be expected to go on as it was measured. Compaction and garbage show their cost
   * only once the loaded entries have been written over.
   */
  public static boolean isSteady(CellResult result) {
    if (slowsDown(result)) {
      return false;
    }
    double seconds = result.cell().workload().timeLimit();
    if (!result.cell().workload().writes()
        || seconds == 0
        || !result.has(Slice.WHOLE, Metric.SAMPLES)) {
      return true;
    }
    double calls = result.meanOrZero(Slice.WHOLE, Metric.SAMPLES);
    boolean onlyWrites = result.slices().stream().allMatch(slice -> slice.part() == null);
    double written =
        result.meanOrZero(Slice.WHOLE, Metric.AGED)
            + (onlyWrites ? calls : result.meanOrZero(WRITES, Metric.SAMPLES));
    // The mean of equal counts may be rounded down.
    return written + 1 > result.cell().data().entries()
        && calls * result.meanOrZero(Slice.WHOLE, Metric.SETTLE) <= MOST_DEFERRED * 1e9 * seconds;
  }

  /** Whether its calls got slower from quarter to quarter of every round. */
  public static boolean slowsDown(CellResult result) {
    return result.ok()
        && result.measured().stream()
            .allMatch(round -> round.figure(Metric.SLOWDOWN).orElse(1.0) > MOST_SLOWDOWN);
  }

  /**
   * It judges each round's share of calls over the limit. A percentile would vary a thousandfold
   * with one stall, and so leave a store that is far within its limit undecided.
   */
  private static Verdict judge(CellResult result, ServiceLevel level, List<Double> shares) {
    double allowed = level.allowedShare();
    if (allowed == 0 && Collections.max(shares) > 0) {
      return Verdict.FAILED;
    }
    if (result.measured().stream()
            .mapToLong(round -> Histograms.count(round.histogramsFor(level)))
            .sum()
        < level.fewestCalls()) {
      return Verdict.INCONCLUSIVE;
    }
    boolean one = shares.size() == 1;
    if (one && result.cell().workload().timeLimit() < Traffic.LEVEL_SECONDS) {
      return Verdict.INCONCLUSIVE;
    }
    double highest = one ? shares.get(0) * MARGIN_OF_ONE_ROUND : Estimate.highestMean(shares);
    double lowest = one ? shares.get(0) / MARGIN_OF_ONE_ROUND : Estimate.of(shares).low();
    return highest <= allowed
        ? Verdict.PASSED
        : lowest > allowed ? Verdict.FAILED : Verdict.INCONCLUSIVE;
  }

  private static List<Double> observedShares(CellResult result, ServiceLevel level) {
    return result.measured().stream()
        .map(round -> Histograms.shareFrom(round.histogramsFor(level), level.limitNanos()))
        .toList();
  }

  private static List<Double> ownShares(CellResult result, ServiceLevel level) {
    return result.measured().stream()
        .map(
            round ->
                Histograms.shareFrom(
                    round.undisturbedFor(level), Math.round(allowance(round) * level.limitNanos())))
        .toList();
  }

  /**
   * A busy machine also slows the threads that a call waits for, such as a lock's holder, and that
   * cannot be taken out. They are taken to be slowed as much as the clients were.
   */
  private static double allowance(Outcome.Measured round) {
    return 1 / Math.max(0.01, 1 - disturbed(round));
  }

  private static boolean mayHaveKeptUp(CellResult result, Outcome.Measured round) {
    return keptUp(result, round::undisturbed, allowance(round));
  }

  private static double disturbed(Outcome.Measured round) {
    return round.figure(Metric.DISTURBED).orElse(0.0);
  }

  private static boolean keptUp(
      CellResult result, Function<Metric, Optional<Double>> figure, double allowance) {
    return keptUp(
            allowance * figure.apply(Metric.THROUGHPUT).orElse(0.0),
            (double) result.cell().workload().procedure().rate())
        && keptUp(allowance * figure.apply(Metric.KEPT_UP).orElse(1.0), 1);
  }

  private static Stream<ServiceLevel> levelsOf(CellResult result) {
    return result.cell().workload().procedure().slo().stream();
  }

  private static Verdict ofRounds(
      CellResult result, Predicate<Outcome.Measured> passes, Predicate<Outcome.Measured> mayPass) {
    List<Outcome.Measured> rounds = result.measured();
    return rounds.stream().allMatch(passes)
        ? Verdict.PASSED
        : rounds.stream().noneMatch(mayPass) ? Verdict.FAILED : Verdict.INCONCLUSIVE;
  }
}
