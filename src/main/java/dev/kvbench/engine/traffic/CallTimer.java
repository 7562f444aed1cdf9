package dev.kvbench.engine.traffic;

import dev.kvbench.engine.TurnCheck;
import dev.kvbench.probe.Delays;
import dev.kvbench.spec.Cause;
import dev.kvbench.spec.Part;
import org.jspecify.annotations.Nullable;

/**
 * Records one thread's calls, as observed and as they would have been on an undisturbed machine.
 *
 * <p>When the machine delays the thread, an undisturbed thread gets ahead of it by that much. That
 * lead is taken off each latency. It shrinks as the real thread catches up with its schedule,
 * because the undisturbed one starts no call before it is due. So the calls that queued behind the
 * delay are corrected too.
 */
final class CallTimer {
  /** Looking into a delay takes less than this, so any more time is a new delay. */
  private static final long LOOKING_NANOS = 20_000;

  private static final Delays NO_DELAYS = Delays.unknown();

  final TurnCheck turns;

  /** Set while a search for the highest rate probes. */
  @Nullable QueueReplay replay;

  private final RateLimiter limiter;
  private final Delays delays;
  private final Operations operations;
  private final boolean commitsEachWrite;
  private final CauseFinder causes = new CauseFinder();
  private long lead;
  private long lastEnd;
  private long calls;
  private long callNanos;

  // Of the call that is running.
  private long due;
  private long start;
  private long gapNanos;

  CallTimer(RateLimiter limiter, Operations operations, boolean commitsEachWrite, boolean writes) {
    this.limiter = limiter;
    this.delays = limiter.delays;
    this.operations = operations;
    this.commitsEachWrite = commitsEachWrite;
    this.turns = new TurnCheck(!writes);
  }

  long lead() {
    return lead;
  }

  /** Call it when the thread goes on after doing something other than its calls. */
  void resume(long now) {
    lastEnd = now;
    delays.mark(now);
  }

  /** Waits until the next call is due. */
  void start(Recording recording) {
    due = limiter.acquire();
    start = limiter.arrived();
    boolean paced = limiter.gapNanos() > 0;
    gapNanos = start - (paced ? Math.max(due, lastEnd) : lastEnd);
    if (gapNanos > Delays.SHORTEST_NANOS && delays.known()) {
      delays.explainGap(start, gapNanos);
      long looked = limiter.clock.now();
      long machine = delays.machine + Math.min(looked - start, LOOKING_NANOS);
      if (looked - start > LOOKING_NANOS + Delays.SHORTEST_NANOS) {
        machine += explainLooking(looked, looked - start - LOOKING_NANOS);
      } else {
        causes.delayed(delays);
      }
      recording.machineNanos += machine;
      lead += machine;
      gapNanos += looked - start - machine;
      start = looked;
      due = paced ? due : start;
    }
    lead = Math.min(lead, start - due);
  }

  /** Records the call, which returned at {@code done}, and whose commit, if any, at {@code end}. */
  void stop(Part part, long done, long end, boolean committed, Recording recording) {
    long waited = start - due - lead;
    boolean slow = end - start > Delays.SHORTEST_NANOS;
    if (slow) {
      delays.explainCall(end, end - start);
    }
    Delays found = slow ? delays : NO_DELAYS;
    // The system does not say when in the call the delay fell, so it goes to the longer part.
    long inCommit =
        end - done > done - start
            ? Math.min(found.machine, end - done)
            : Math.max(0, found.machine - (done - start));
    long untilDone = lead + found.machine - inCommit;
    lead += found.machine;
    recording.machineNanos += found.machine;
    recording.operations.record(end - due, lead);
    if (commitsEachWrite) {
      recording.of(part).record(end - due, lead);
    } else {
      recording.of(part).record(done - due, untilDone);
    }
    if (part == Part.WRITE) {
      recording.addWriting(done - due, untilDone);
    }
    if (committed) {
      recording.addCommit(end - done, inCommit);
    }
    long own = end - start - found.machine;
    findCause(waited, own, end - done - inCommit, found, recording);
    turns.step(start, own - found.ownThreads - found.collection - found.storage);
    if (replay != null) {
      replay.add(part, gapNanos + own);
    }
    lastEnd = end;
    delays.keepMarked(end);
  }

  /** The system often takes the core at the end of one of the calls that looking makes. */
  private long explainLooking(long now, long nanos) {
    causes.delayed(delays);
    delays.explainGap(now, nanos);
    causes.delayed(delays);
    return delays.machine;
  }

  private void findCause(long waited, long own, long commit, Delays found, Recording recording) {
    calls++;
    callNanos += own;
    if (waited + own <= Delays.SHORTEST_NANOS) {
      causes.caughtUp();
      return;
    }
    Cause cause =
        causes.ofLatency(
            CauseFinder.ofCall(own, callNanos / calls, found, operations.takeLockWait(), commit),
            waited,
            own,
            // The loop's own time between calls leaves less for each.
            (long) limiter.gapNanos() - (gapNanos > Delays.SHORTEST_NANOS ? 0 : gapNanos));
    if (waited + own < limiter.gapNanos()) {
      causes.caughtUp();
    }
    if (cause != null) {
      recording.slowCalls.record(cause, waited + own);
    }
  }
}
