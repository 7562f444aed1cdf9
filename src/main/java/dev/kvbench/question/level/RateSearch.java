package dev.kvbench.question.level;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Joiner;
import com.google.common.collect.ImmutableList;
import dev.kvbench.result.Outcome;
import dev.kvbench.result.Probe;
import dev.kvbench.spec.Metric;
import dev.kvbench.spec.ProbeTarget;
import dev.kvbench.spec.ServiceLevel;
import dev.kvbench.spec.Traffic;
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
 * its throughput can be sustained. The others have set rates: they step down until one passes, and
 * then halve the gap between the highest that passed and the lowest that failed.
 */
public final class RateSearch {
  private static final double FIRST_SHARE = 0.8;
  private static final ImmutableList<Double> STEPS_DOWN = ImmutableList.of(1.4, 2.0, 4.0);
  private static final double CLOSE_ENOUGH = 1.03;
  private static final long FEWEST_OPERATIONS = 100;

  private final List<ServiceLevel> levels;
  private final double seconds;
  private final List<Probe> probes = new ArrayList<>();

  /** The probe at the highest rate that passed or, until one has, the last. */
  private Outcome.@Nullable Measured kept;

  /** What a probe needs for each level to have calls enough. */
  private double operationsNeeded = FEWEST_OPERATIONS;

  private long highestPassed;
  private double lowestFailed;

  public RateSearch(Workload workload) {
    this.levels = workload.procedure().slo();
    this.seconds = workload.timeLimit();
  }

  /** Empty when the search is over. */
  public Optional<ProbeTarget> next() {
    if (kept == null) {
      return Optional.of(new ProbeTarget(0, seconds));
    }
    double lowest = Math.ceil(operationsNeeded / (Traffic.LONGEST_PROBE * seconds));
    double wanted =
        probes.isEmpty()
            ? FIRST_SHARE * lowestFailed
            : highestPassed == 0
                ? lowestFailed / STEPS_DOWN.get(Math.min(probes.size(), STEPS_DOWN.size()) - 1)
                : Math.sqrt(highestPassed * lowestFailed);
    double rate = Math.max(lowest, Math.floor(wanted));
    boolean over =
        1 + probes.size() == Traffic.MOST_PROBES
            || rate >= lowestFailed
            || rate <= highestPassed
            || lowestFailed <= CLOSE_ENOUGH * highestPassed;
    return over
        ? Optional.empty()
        : Optional.of(new ProbeTarget((long) rate, Math.max(seconds, operationsNeeded / rate)));
  }

  /** Takes the figures of the probe that {@link #next} asked for. */
  public void add(ProbeTarget target, Outcome.Measured figures) {
    double throughput = figures.figure(Metric.THROUGHPUT).orElseThrow();
    if (target.rate() == 0) {
      double operations = figures.figure(Metric.SAMPLES).orElseThrow();
      for (ServiceLevel level : levels) {
        double share = Histograms.count(figures.histogramsFor(level)) / operations;
        operationsNeeded = Math.max(operationsNeeded, level.fewestCalls() / share);
      }
      lowestFailed = throughput;
      kept = figures;
      return;
    }
    List<Long> latencies =
        levels.stream()
            .map(level -> Histograms.valueAt(figures.histogramsFor(level), level.percentile()))
            .toList();
    boolean passed =
        ServiceVerdicts.keptUp(throughput, (double) target.rate())
            && IntStream.range(0, levels.size())
                .allMatch(place -> latencies.get(place) < levels.get(place).limitNanos());
    probes.add(new Probe(target.rate(), throughput, latencies, passed));
    if (passed || highestPassed == 0) {
      kept = figures;
    }
    if (passed) {
      highestPassed = target.rate();
    } else {
      lowestFailed = (double) target.rate();
    }
  }

  /** The round's sample. Its {@code maxRate} is 0 if no probe passed. */
  public Outcome outcome() {
    if (probes.isEmpty()) {
      return new Outcome.Unsupported(
          "at its speed, a probe has too few calls to judge "
              + Joiner.on(" and ").join(levels)
              + "; raise --seconds");
    }
    Outcome.Measured best = requireNonNull(kept).with(Metric.MAX_RATE, (double) highestPassed);
    return new Outcome.Measured(
        Map.of(), best.figures(), best.histograms(), "", List.copyOf(probes));
  }
}
