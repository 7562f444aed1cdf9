package dev.kvbench.engine;

import dev.kvbench.probe.Delays;

/** Times the steps of a bulk pass, to find the machine's delays and a timer's stalls. */
public final class WatchedSteps implements AutoCloseable {
  private final Delays delays;
  private final TurnCheck check;
  private long last;
  private long machineNanos;

  /** Only the thread that the delays are of may use it. */
  public WatchedSteps(Delays delays, boolean onlyReads) {
    this.delays = delays;
    this.check = new TurnCheck(onlyReads);
  }

  /** Call it when the worker may have been stopped. */
  public void continued() {
    delays.continued();
  }

  public void startTurn() {
    last = System.nanoTime();
    delays.mark(last);
    check.startTurn(last);
  }

  /** Call it after each step. */
  public void step() {
    long now = System.nanoTime();
    delays.explainCall(now, now - last);
    machineNanos += delays.machine;
    check.step(
        last, now - last - delays.machine - delays.ownThreads - delays.collection - delays.storage);
    delays.keepMarked(now);
    last = now;
  }

  public void endTurn() {
    check.endTurn(last);
  }

  public boolean knowsDelays() {
    return delays.known();
  }

  public long machineNanos() {
    return machineNanos;
  }

  public double timerShare() {
    return check.timerShare();
  }

  @Override
  public void close() {
    delays.close();
  }
}
