package dev.kvbench.engine.traffic;

import static java.util.Objects.requireNonNull;

import dev.kvbench.result.Outcome;
import dev.kvbench.spec.Metric;
import dev.kvbench.spec.ProbeTarget;
import dev.kvbench.spec.Traffic;
import java.io.IOException;

/** Runs the probes of a search for the highest rate, on one open store. */
final class RateProbes {
  private final TrafficSession session;
  private final Traffic traffic;
  private final RateEvidence evidence;
  private boolean rewarmed;

  RateProbes(TrafficSession session, Traffic traffic) {
    this.session = session;
    this.traffic = traffic;
    this.evidence = new RateEvidence(traffic);
  }

  /**
   * Gives one probe's figures, and the highest rate by all probes so far. Only a probe with no
   * limit settles, because a flush after every short probe would make compactions that a service
   * would not have.
   */
  Outcome.Measured run(ProbeTarget target) throws IOException {
    ClientPool pool = session.clients();
    if (target.rate() > 0 && !rewarmed) {
      // Settling has left every page clean, and the replay's code has not run yet.
      rewarmed = true;
      setRate(target);
      pool.each(
          client -> {
            client.runFor(target.seconds() / 2);
            client.recording.reset();
          });
    }
    setRate(target);
    long settling = session.probe(target.seconds(), target.rate() == 0);
    if (target.rate() == 0) {
      evidence.setDeferredShare(settling / (settling + 1e9 * target.seconds()));
    } else {
      pool.measured()
          .forEach(client -> evidence.add(target.rate(), requireNonNull(client.timer.replay)));
    }
    return session.outcome().with(Metric.MAX_RATE, evidence.highestRate());
  }

  private void setRate(ProbeTarget target) {
    for (Client client : session.clients().measured()) {
      client.limiter.setRate((double) target.rate() / traffic.threads());
      client.timer.replay = target.rate() == 0 ? null : evidence.replayNear(target.rate());
    }
  }
}
