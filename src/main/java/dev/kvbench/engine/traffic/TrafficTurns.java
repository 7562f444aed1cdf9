package dev.kvbench.engine.traffic;

import dev.kvbench.probe.Meter;
import dev.kvbench.spec.Turn;
import java.util.function.ToLongFunction;

/** Runs one schedule of traffic in turns. Its clock stands still between them. */
final class TrafficTurns {
  private final ClientPool pool;
  private final Meter meter;

  /** How far the schedule has got. */
  private long nanos;

  TrafficTurns(ClientPool pool, Meter meter) {
    this.pool = pool;
    this.meter = meter;
  }

  /** Returns the time for which each call kept a thread busy; 0 if the turn had no call. */
  double take(Turn turn) {
    long busy = sum(Recording::busyNanos);
    long calls = sum(recording -> recording.operations.count());
    boolean first = nanos == 0;
    long rewarmed = turn.rewarmMillis() == 0 ? 0 : nanos + turn.rewarmMillis() * 1_000_000;
    nanos += (turn.rewarmMillis() + turn.millis()) * 1_000_000;
    run(first, rewarmed, Client.Until.exactly(nanos));
    calls = sum(recording -> recording.operations.count()) - calls;
    return calls == 0 ? 0 : Math.max(0, (double) (sum(Recording::busyNanos) - busy) / calls);
  }

  /** Lets a store that is behind its schedule catch up, as in a round without turns. */
  void finish() {
    run(false, 0, Client.Until.seconds(nanos / 1e9));
    pool.clients().forEach(Client::endTurns);
  }

  /** The highest of any client. */
  double timerShare() {
    return pool.measured().stream()
        .mapToDouble(client -> client.timer.turns.timerShare())
        .max()
        .orElse(0);
  }

  private void run(boolean first, long rewarmed, Client.Until until) {
    meter.start();
    pool.each(client -> client.takeTurn(first, rewarmed, until));
    meter.stop();
  }

  private long sum(ToLongFunction<Recording> count) {
    return pool.measured().stream().map(client -> client.recording).mapToLong(count).sum();
  }
}
