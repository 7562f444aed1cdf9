package dev.kvbench.question.level;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Joiner;
import dev.kvbench.result.Outcome;
import dev.kvbench.result.Probe;
import dev.kvbench.spec.Metric;
import dev.kvbench.spec.ProbeTarget;
import dev.kvbench.spec.ServiceLevel;
import dev.kvbench.spec.Workload;
import dev.kvbench.stats.Histograms;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Chooses the probes of one round's search for the highest rate within some service levels.
 *
 * <p>The first probe has no limit, and counts the work that the store puts off. No higher rate than
 * its throughput can be sustained. After each later probe, the worker estimates the highest rate
 * from all probes so far, and the next runs just below that. A long probe must confirm the
 * estimate. All of this goes by undisturbed figures.
 */
public final class RateSearch {
  private static final double FIRST_SHARE = 0.7;

  /** A probe runs at this share of the estimate. At the estimate itself, half would miss. */
  private static final double BELOW_ESTIMATE = 0.96;

  /** A long probe confirms an estimate that is within this factor of its rate. */
  private static final double CONFIRMED = 1.15;

  private static final double STEP_DOWN = 3;

  /** For a probe that missed where the estimate says that it should pass. */
  private static final double SMALL_STEP_DOWN = 1.4;

  private static final long FEWEST_OPERATIONS = 100;

  private final List<ServiceLevel> levels;
  private final double seconds;
  private final List<Probe> probes = new ArrayList<>();
  private Outcome.@Nullable Measured last;

  /** What a probe needs for each level to have calls enough. */
  private double operationsNeeded = FEWEST_OPERATIONS;

  /** No rate above this is probed or reported. */
  private double ceiling;

  private double nextRate;
  private double confirmed;

  public RateSearch(Workload workload) {
    this.levels = workload.procedure().slo();
    this.seconds = workload.timeLimit();
  }

  /** Empty when the search is over. */
  public Optional<ProbeTarget> next() {
    if (last == null) {
      return Optional.of(new ProbeTarget(0, seconds));
    }
    double lowest = Math.ceil(operationsNeeded / (ProbeTarget.LONGEST_STRETCH * seconds));
    long rate = (long) Math.max(lowest, nextRate);
    boolean hopeless =
        rate >= ceiling
            || (nextRate < lowest && probes.stream().anyMatch(probe -> probe.rate() == rate));
    if (hopeless
        || confirmed > 0
        || probes.size() == ProbeTarget.SHORT_PROBES + ProbeTarget.LONG_PROBES) {
      return Optional.empty();
    }
    return Optional.of(
        new ProbeTarget(
            rate,
            Math.max(
                nextIsLong() ? ProbeTarget.longSeconds(seconds) : seconds,
                operationsNeeded / rate)));
  }

  /** Takes the figures of the probe that {@link #next} asked for, with the worker's estimate. */
  public void add(ProbeTarget target, Outcome.Measured figures) {
    last = figures;
    double throughput = figures.undisturbed(Metric.THROUGHPUT).orElseThrow();
    if (target.rate() == 0) {
      double operations = figures.figure(Metric.SAMPLES).orElseThrow();
      for (ServiceLevel level : levels) {
        double share = Histograms.count(figures.histogramsFor(level)) / operations;
        operationsNeeded = Math.max(operationsNeeded, level.fewestCalls() / share);
      }
      // A short probe is as likely to be slower than usual as faster.
      ceiling = CONFIRMED * throughput;
      nextRate = FIRST_SHARE * throughput;
      return;
    }
    double rate = (double) target.rate();
    List<Long> latencies =
        levels.stream()
            .map(level -> Histograms.valueAt(figures.undisturbedFor(level), level.percentile()))
            .toList();
    boolean passed =
        ServiceVerdicts.keptUp(throughput, rate)
            && IntStream.range(0, levels.size())
                .allMatch(place -> latencies.get(place) < levels.get(place).limitNanos());
    double estimate = Math.min(ceiling, figures.figure(Metric.MAX_RATE).orElseThrow());
    if (nextIsLong() && estimate * CONFIRMED >= rate && (passed || estimate < rate)) {
      confirmed = Math.min(estimate, CONFIRMED * rate);
    }
    probes.add(new Probe(target.rate(), throughput, latencies, passed));
    long lowestProbed = probes.stream().mapToLong(Probe::rate).min().orElseThrow();
    nextRate =
        estimate == 0
            ? lowestProbed / STEP_DOWN
            : !passed && BELOW_ESTIMATE * estimate > CONFIRMED * rate
                ? rate / SMALL_STEP_DOWN
                : BELOW_ESTIMATE * estimate;
  }

  /**
   * The round's sample, with the last probe's figures. Its {@code maxRate} is 0 if none was
   * confirmed.
   */
  public Outcome outcome() {
    if (probes.isEmpty()) {
      return new Outcome.Unsupported(
          "at its speed, a probe has too few calls to judge "
              + Joiner.on(" and ").join(levels)
              + "; raise --seconds");
    }
    Outcome.Measured best = requireNonNull(last).with(Metric.MAX_RATE, Math.floor(confirmed));
    return new Outcome.Measured(
        Map.of(), best.figures(), best.histograms(), "", List.copyOf(probes), best.breakdown());
  }

  private boolean nextIsLong() {
    return probes.size() >= ProbeTarget.SHORT_PROBES;
  }
}
