package dev.kvbench.traffic;

import java.util.concurrent.locks.LockSupport;

/** Decides when one thread's operations start. */
final class Pacer {
  /** Waking from a park takes up to about this long, which would pass for the store's latency. */
  private static final long SPIN_NANOS = 200_000;

  /** A longer gap between two turns of the spin means that the thread had no core. */
  private static final long SPIN_TURN_NANOS = 2_000;

  private final double intervalNanos;
  private final boolean measured;
  private long origin;
  private long started;
  private long spunNanos;
  private long stretchStart;
  private long waitedNanos;

  /**
   * A rate of 0 starts each operation when the last has ended. A thread that is not {@code
   * measured} only sleeps, which leaves its core to the others.
   */
  Pacer(double perSecond, boolean measured) {
    this.intervalNanos = perSecond == 0 ? 0 : 1e9 / perSecond;
    this.measured = measured;
  }

  /** Starts the schedule anew, and returns its origin. */
  long restart() {
    started = 0;
    spunNanos = 0;
    origin = System.nanoTime();
    stretchStart = origin;
    return origin;
  }

  /** Returns the time. On a schedule, a stretch begins where the last one ended. */
  long beginStretch() {
    long now = System.nanoTime();
    if (intervalNanos == 0) {
      stretchStart = now;
    }
    return now;
  }

  /**
   * Records how long the stretch took. It lasts until the next operation is due: ending it with the
   * last one would leave out an interval, and give a throughput above the rate.
   */
  void endStretch(long now, Recording recording) {
    long rest = intervalNanos == 0 ? 0 : Math.max(0, nextDue() - now);
    recording.elapsedNanos += now + rest - stretchStart;
    recording.idleNanos += waitedNanos + rest;
    stretchStart = now + rest;
    waitedNanos = 0;
  }

  /**
   * Waits for the next operation's turn, and returns the time that its latency counts from. That is
   * when it should have started: counting from when it did would charge a stall to one operation
   * and hide it from all those that queued behind.
   */
  long awaitTurn() {
    long now = System.nanoTime();
    if (intervalNanos == 0) {
      return now;
    }
    long due = nextDue();
    started++;
    waitedNanos += Math.max(0, due - Math.max(now, stretchStart));
    long margin = measured ? SPIN_NANOS : 0;
    while (due - now > margin) {
      LockSupport.parkNanos(measured ? due - now - margin : Math.max(due - now, 5 * SPIN_NANOS));
      now = System.nanoTime();
    }
    while (due - now > 0) {
      long turn = System.nanoTime() - now;
      spunNanos += turn < SPIN_TURN_NANOS ? turn : 0;
      now += turn;
    }
    return measured ? due : now;
  }

  /**
   * Whether a stretch that lasts until this many nanoseconds after the origin is over. A store that
   * is behind its schedule gets as long again to work off the queue.
   */
  boolean isPast(long untilNanos, long now) {
    if (intervalNanos == 0 || !measured) {
      return now - origin >= untilNanos;
    }
    return nextDue() - origin >= untilNanos || (now - origin) / 2 >= untilNanos;
  }

  /** Moves the schedule past a pause of the harness's own, which is not the store's stall. */
  void skip(long nanos) {
    origin += nanos;
    stretchStart += nanos;
  }

  /** The CPU time that waiting has taken since the restart. */
  long spunNanos() {
    return spunNanos;
  }

  private long nextDue() {
    return origin + (long) Math.ceil(started * intervalNanos);
  }
}
