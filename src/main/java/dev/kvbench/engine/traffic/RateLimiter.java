package dev.kvbench.engine.traffic;

import dev.kvbench.probe.Delays;

/** Decides when one thread's operations start. */
final class RateLimiter {
  /**
   * Waking from a park can take this long and would count as latency, so the rest of a wait is
   * spun.
   */
  private static final long SPIN_NANOS = 200_000;

  /** A longer gap between two turns of the spin means that the thread had no core. */
  private static final long SPIN_TURN_NANOS = 2_000;

  private double gapNanos;
  private final double phase;
  private final boolean measured;
  final NanoClock clock;
  final Delays delays;
  private long origin;
  private long started;
  private long spunNanos;
  private long intervalStart;
  private long waitedNanos;
  private long arrived;

  /** How much sooner an undisturbed thread would have ended the last interval. */
  private long lateNanos;

  /**
   * A rate of 0 starts each operation when the last has ended. A thread that is not {@code
   * measured} only sleeps, which leaves its core to the others.
   *
   * @param phase how far into its first gap the thread starts, from 0 to below 1. If all threads
   *     started together, each would queue behind the others, however low the rate.
   */
  RateLimiter(double perSecond, double phase, boolean measured, NanoClock clock, Delays delays) {
    this.delays = delays;
    this.phase = phase;
    this.clock = clock;

    this.measured = measured;
    setRate(perSecond);
  }

  /** Call {@link #restart} after it. */
  void setRate(double perSecond) {
    gapNanos = perSecond == 0 ? 0 : 1e9 / perSecond;
  }

  /** From one intended start to the next; 0 without a set rate. */
  double gapNanos() {
    return measured ? gapNanos : 0;
  }

  /** When the last {@link #acquire} returned. */
  long arrived() {
    return arrived;
  }

  boolean measured() {
    return measured;
  }

  /** Starts the schedule anew, and returns its origin. */
  long restart() {
    started = 0;
    spunNanos = 0;
    lateNanos = 0;
    origin = clock.now();
    intervalStart = nextDue();
    return origin;
  }

  /** Starts an interval and returns the time. At a set rate, it starts where the last one ended. */
  long beginInterval() {
    long now = clock.now();
    if (gapNanos == 0) {
      intervalStart = now;
    }
    return now;
  }

  /**
   * Records the length of the interval. At a set rate it lasts until the next operation is due.
   * Ending it earlier would give a throughput above the rate.
   *
   * @param lead how far ahead an undisturbed thread is now
   * @param machineNanos the machine's delays in this interval
   */
  void endInterval(long now, long lead, long machineNanos, Recording recording) {
    long late = Math.min(lead, Math.max(0, now - nextDue()));
    recording.lateNanos += gapNanos == 0 ? machineNanos : late - lateNanos;
    lateNanos = late;
    long rest = gapNanos == 0 ? 0 : Math.max(0, nextDue() - now);
    recording.elapsedNanos += now + rest - intervalStart;
    recording.idleNanos += waitedNanos + rest;
    intervalStart = now + rest;
    waitedNanos = 0;
  }

  /**
   * Waits until the next operation is due, and returns the time that its latency counts from. That
   * is its intended start. Counting from the actual start would hide a stall from the operations
   * that queued behind it.
   */
  long acquire() {
    long now = clock.now();
    if (gapNanos == 0) {
      arrived = now;
      return now;
    }
    long due = nextDue();
    started++;
    waitedNanos += Math.max(0, due - Math.max(now, intervalStart));
    long margin = measured ? SPIN_NANOS : 0;
    while (due - now > margin) {
      clock.sleep(measured ? due - now - margin : Math.max(due - now, 5 * SPIN_NANOS));
      now = clock.now();
      if (due - now > Delays.SHORTEST_NANOS) {
        // The next call must not be taken to have blocked for this sleep.
        delays.mark(now);
        long marked = clock.now();
        spunNanos += Math.min(marked - now, Delays.SHORTEST_NANOS);
        now = marked;
      }
    }
    while (due - now > 0) {
      long turn = clock.now() - now;
      spunNanos += turn < SPIN_TURN_NANOS ? turn : 0;
      now += turn;
    }
    arrived = now;
    return measured ? due : now;
  }

  /**
   * Whether an interval that ends this many nanoseconds after the origin is over. A store that is
   * behind its schedule goes on until {@code latestNanos}.
   */
  boolean isPast(long untilNanos, long latestNanos, long now) {
    if (gapNanos == 0 || !measured) {
      return now - origin >= untilNanos;
    }
    return nextDue() - origin >= untilNanos || now - origin >= latestNanos;
  }

  /** Moves the schedule past a pause of the harness's own, which is not the store's stall. */
  void skip(long nanos) {
    origin += nanos;
    intervalStart += nanos;
  }

  /** The CPU time that waiting has taken since the restart. */
  long spunNanos() {
    return spunNanos;
  }

  private long nextDue() {
    return origin + (long) Math.ceil((started + phase) * gapNanos);
  }
}
