package dev.kvbench.engine.traffic;

import dev.kvbench.probe.CoreUse;
import dev.kvbench.probe.Delays;
import dev.kvbench.spec.Cause;

/**
 * A clock with one delay of 100 ms inside a call, and the counts that the system would have of it.
 */
final class DelayedClock extends FakeClock implements Delays.Counters {

  static final long DELAY_NANOS = 100_000_000;
  private static final long AT_NANOS = 300_000_000;

  private final Cause cause;
  private long cpu;
  private long delayed;

  DelayedClock(Cause cause) {
    super(0);
    this.cause = cause;
  }

  @Override
  long now() {
    cpu += READING_NANOS;
    long now = super.now();
    if (delayed > 0 || now < AT_NANOS || !endsACall()) {
      return now;
    }
    delayed = DELAY_NANOS;
    sleep(delayed);
    return now + delayed;
  }

  @Override
  Delays delays(CoreUse cores, int clients) {
    return new Delays(this, () -> 0, 1_000_000);
  }

  @Override
  public long cpuNanos() {
    return cpu;
  }

  @Override
  public long storeCpuNanos(long ownCpu) {
    return cause == Cause.SATURATION || cause == Cause.GC ? 2 * delayed : 0;
  }

  @Override
  public Reading read() {
    boolean queued = cause == Cause.MACHINE || cause == Cause.SATURATION;
    return new Reading(
        queued ? delayed : 0,
        queued ? 0 : Long.signum(delayed),
        cause == Cause.IO ? Long.signum(delayed) : 0,
        cause == Cause.GC ? Long.signum(delayed) : 0,
        0,
        0,
        1);
  }

  private static boolean endsACall() {
    return StackWalker.getInstance()
        .walk(frames -> frames.skip(2).findFirst().orElseThrow().getMethodName().equals("step"));
  }
}
