package dev.kvbench.traffic;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Stopwatch;
import com.google.common.primitives.Longs;
import dev.kvbench.model.Job;
import dev.kvbench.model.Metric;
import dev.kvbench.model.Outcome;
import dev.kvbench.model.Reply;
import dev.kvbench.model.Slice;
import dev.kvbench.model.Traffic;
import java.io.IOException;
import java.util.Map;

/** Runs one job of traffic in this JVM. */
public final class Driver {

  /** Several times the usual read-ahead, so that few lookups of a visit warm one another. */
  private static final long BYTES_PER_COLD_STEP = 1 << 20;

  private static final long MIN_COLD_STEPS = 10;
  private static final long MAX_COLD_STEPS = 1_000;

  private Driver() {}

  public static Reply run(Job job) throws IOException {
    Trial trial =
        job.cell()
            .trace()
            .<Trial>map(trace -> Replay.of(job, trace))
            .orElseGet(() -> Synthetic.of(job.cell(), job.storeDir(), job.seed()));
    if (job.step() == Job.Step.MEASURE) {
      return measure(trial);
    }
    trial.prepare();
    return reply(trial, Map.of(), Map.of());
  }

  private static Reply reply(
      Trial trial, Map<Slice, Map<Metric, Double>> figures, Map<String, String> settings) {
    return new Reply(
        new Outcome.Measured(Map.of(), figures),
        trial.subject().conditions(settings, trial.traffic().batchSize(), "", Map.of()));
  }

  private static Reply measure(Trial trial) throws IOException {
    Traffic traffic = trial.traffic();
    Map<Metric, Double> rehearsed = Rehearsal.warmUpFor(trial);
    try (Visits visits = new Visits(trial)) {
      if (traffic.cold()) {
        long steps = trial.cell().data().flatBytes() / BYTES_PER_COLD_STEP;
        Stopwatch clock = Stopwatch.createStarted();
        do {
          visits.cold(Longs.constrainToRange(steps, MIN_COLD_STEPS, MAX_COLD_STEPS));
        } while (seconds(clock) < traffic.seconds());
      } else {
        visits.warm();
      }
      Map<Slice, Map<Metric, Double>> figures = visits.figures();
      Map<Metric, Double> whole = requireNonNull(figures.get(Slice.WHOLE));
      whole.putAll(rehearsed);
      whole.put(Metric.TIMER, timerNanos());
      visits.audit();
      return reply(trial, figures, visits.settings());
    }
  }

  /** What one reading of the clock takes, which is about what it adds to each latency. */
  private static double timerNanos() {
    Latencies gaps = new Latencies();
    for (int reading = 0; reading < 100_000; reading++) {
      long before = System.nanoTime();
      gaps.record(System.nanoTime() - before);
    }
    return requireNonNull(gaps.figures().get(Metric.P50));
  }

  private static double seconds(Stopwatch clock) {
    return clock.elapsed().toNanos() / 1e9;
  }
}
