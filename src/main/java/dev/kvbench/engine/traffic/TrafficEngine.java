package dev.kvbench.engine.traffic;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Stopwatch;
import com.google.common.primitives.Longs;
import dev.kvbench.engine.Engine;
import dev.kvbench.protocol.Job;
import dev.kvbench.protocol.Reply;
import dev.kvbench.result.Outcome;
import dev.kvbench.spec.Metric;
import dev.kvbench.spec.Operation;
import dev.kvbench.spec.ProbeTarget;
import dev.kvbench.spec.Replay;
import dev.kvbench.spec.Traffic;
import dev.kvbench.spec.Turn;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;

/** Runs generated or replayed traffic. Its store changes as it runs, so it measures only once. */
public final class TrafficEngine implements Engine {

  /** Several times the usual read-ahead, so that few lookups of one opening warm each other. */
  private static final long BYTES_PER_COLD_STEP = 1 << 20;

  private static final long MIN_COLD_STEPS = 10;
  private static final long MAX_COLD_STEPS = 1_000;

  private final TrafficSource source;
  private final TrafficSession session;
  private final RateProbes probes;

  public TrafficEngine(Job job, Traffic traffic) {
    this(GeneratedSource.of(job, traffic), job.profile(), NanoClock::new);
  }

  public TrafficEngine(Job job, Replay replay) {
    this(TraceSource.of(job, replay), job.profile(), NanoClock::new);
  }

  TrafficEngine(TrafficSource source, String profile, Supplier<NanoClock> clocks) {
    this.source = source;
    this.session = new TrafficSession(source, profile, clocks);
    this.probes = new RateProbes(session, source.traffic());
  }

  @Override
  public void load() throws IOException {
    source.prepare();
  }

  @Override
  public void verify() throws IOException {
    source.checkClosed(List.of());
  }

  /** Lookups time the opening of their store, so that is left until the worker runs alone. */
  @Override
  public void prepare() throws IOException {
    if (source.traffic().operation() != Operation.READ_KEY) {
      session.prepare();
    }
  }

  @Override
  public Reply takeTurn(Turn turn) {
    return Reply.DONE.with(Metric.TIME, session.takeTurn(turn));
  }

  @Override
  public void warmUp() throws IOException {
    session.note(SmallStoreWarmup.warmUpFor(source));

    if (!source.traffic().cold()) {
      session.warmUp();
    }
  }

  /** Runs traffic at one rate, and returns its figures. {@link #measure} then only ends the job. */
  public Reply probe(ProbeTarget target) throws IOException {
    return reply(probes.run(target));
  }

  @Override
  public Reply measure() throws IOException {
    Traffic traffic = source.traffic();
    if (traffic.searches()) {
      session.endSearch();
      session.audit();
      return Reply.DONE;
    }
    if (traffic.cold()) {
      long steps = source.cell().data().flatBytes() / BYTES_PER_COLD_STEP;
      Stopwatch clock = Stopwatch.createStarted();
      do {
        session.cold(Longs.constrainToRange(steps, MIN_COLD_STEPS, MAX_COLD_STEPS));
      } while (clock.elapsed().toNanos() / 1e9 < traffic.seconds());
    } else {
      session.measure();
    }
    Outcome.Measured outcome = session.outcome();
    session.audit();
    return reply(outcome);
  }

  @Override
  public void close() {
    session.close();
  }

  private Reply reply(Outcome.Measured outcome) {
    return new Reply(
        outcome.with(Metric.TIMER, timerNanos()),
        source
            .configured()
            .conditions(session.settings(), source.traffic().batchSize(), "", Map.of()));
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
}
