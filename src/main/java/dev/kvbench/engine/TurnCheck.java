package dev.kvbench.engine;

/**
 * Finds stalls that taking turns would count wrongly. A timer runs on while its store is stopped,
 * so its stalls come too often, and at the start of a turn. Stalls that come from work fall
 * anywhere.
 */
public final class TurnCheck {
  /** A step that takes this much longer than several usual ones has stalled. */
  private static final long STALL_NANOS = 5_000_000;

  private static final int USUAL_STEPS = 3;
  private static final long START_NANOS = 2_000_000;

  /** Chance alone seldom puts this many times the expected stalls at the starts of turns. */
  private static final int BEYOND_CHANCE = 4;

  /** Reads put off no work, so any stall in them may be a timer's. */
  private final boolean onlyReads;

  private long turnStart;
  private long turnsNanos;
  private long steps;
  private long stepNanos;
  private long earlySteps;
  private long stalls;
  private long earlyStalls;
  private long stalledNanos;
  private long earlyStalledNanos;

  public TurnCheck(boolean onlyReads) {
    this.onlyReads = onlyReads;
  }

  /** Forgets the steps so far. */
  public void reset() {
    turnsNanos = steps = stepNanos = earlySteps = 0;
    stalls = earlyStalls = stalledNanos = earlyStalledNanos = 0;
  }

  public void startTurn(long now) {
    turnStart = now;
  }

  /** {@code nanos} is the time of a call or of several, less the delays that have a known cause. */
  public void step(long start, long nanos) {
    boolean early = start - turnStart < START_NANOS;
    steps++;
    earlySteps += early ? 1 : 0;
    if (nanos > STALL_NANOS && steps > 1 && nanos > STALL_NANOS + USUAL_STEPS * stepNanos / steps) {
      stalls++;
      stalledNanos += nanos;
      earlyStalls += early ? 1 : 0;
      earlyStalledNanos += early ? nanos : 0;
    }
    stepNanos += nanos;
  }

  public void endTurn(long now) {
    turnsNanos += now - turnStart;
  }

  /** The share of the turns' time that went to such stalls. */
  public double timerShare() {
    double expected = (double) earlySteps / Math.max(1, steps);
    double nanos =
        onlyReads && stalls > 2
            ? stalledNanos
            : earlyStalls > BEYOND_CHANCE * expected * stalls ? earlyStalledNanos : 0;
    return nanos / Math.max(1, turnsNanos);
  }
}
