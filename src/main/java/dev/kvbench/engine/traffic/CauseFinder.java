package dev.kvbench.engine.traffic;

import dev.kvbench.probe.Delays;
import dev.kvbench.spec.Cause;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Names the cause of each slow call of one thread. A call that mostly waited behind others gets the
 * cause that added most to that backlog.
 */
@SuppressWarnings("EnumOrdinal") // An array by ordinal keeps the timed loop free of boxing.
final class CauseFinder {
  /** A call that takes this many times the mean, for no other reason, has stalled. */
  private static final int STALL_OVER_MEAN = 10;

  private static final Cause[] CAUSES = Cause.values();

  /** For each cause, how much its calls have added to the present backlog. */
  private final long[] backlog = new long[CAUSES.length];

  private boolean hasBacklog;

  /** For a call that was not slow. */
  void caughtUp() {
    if (hasBacklog) {
      Arrays.fill(backlog, 0);
      hasBacklog = false;
    }
  }

  /** For a delay between two calls that was not the machine's. */
  void delayed(Delays gap) {
    backlog[Cause.GC.ordinal()] += gap.collection;
    backlog[Cause.SATURATION.ordinal()] += gap.ownThreads;
    hasBacklog = true;
  }

  /** What took most of a call's own time; null for a call that was as slow as any other. */
  static @Nullable Cause ofCall(long nanos, long mean, Delays call, long lock, long commit) {
    long half = nanos / 2;
    if (call.collection > half) {
      return Cause.GC;
    }
    if (lock > half) {
      return Cause.LOCK;
    }
    if (call.storage > half) {
      return Cause.IO;
    }
    if (call.ownThreads > half) {
      return Cause.SATURATION;
    }
    // A store that is slowed by many short commits is saturated.
    if (commit > half && commit > Delays.SHORTEST_NANOS) {
      return Cause.COMMIT;
    }
    return nanos > Delays.SHORTEST_NANOS && nanos > STALL_OVER_MEAN * mean ? Cause.STALL : null;
  }

  /**
   * The cause of a call's whole latency.
   *
   * @param gap the time that a call may take without adding to a backlog
   */
  @Nullable Cause ofLatency(@Nullable Cause own, long waited, long nanos, long gap) {
    Cause cause = own;
    if (waited > nanos) {
      cause = Cause.SATURATION;
      for (Cause other : CAUSES) {
        cause = backlog[other.ordinal()] > backlog[cause.ordinal()] ? other : cause;
      }
    }
    backlog[(own == null ? Cause.SATURATION : own).ordinal()] += nanos - gap;
    hasBacklog = true;
    return cause;
  }
}
