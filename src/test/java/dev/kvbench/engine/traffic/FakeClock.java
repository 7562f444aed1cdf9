package dev.kvbench.engine.traffic;

import dev.kvbench.probe.CoreUse;
import dev.kvbench.probe.Delays;

/** One client's clock. Each reading takes 1.5 µs, and only that and sleeping move it. */
class FakeClock extends NanoClock {
  static final long READING_NANOS = 1_500;
  private static final long STALLED_READING = 20;

  private final long stallNanos;
  private long now;
  private long readings;

  /** It stalls for this long once, soon after the start and inside an operation. */
  FakeClock(long stallNanos) {
    this.stallNanos = stallNanos;
  }

  @Override
  long now() {
    now += READING_NANOS + (++readings == STALLED_READING ? stallNanos : 0);
    return now;
  }

  @Override
  Delays delays(CoreUse cores, int clients) {
    return Delays.unknown();
  }

  @Override
  void sleep(long nanos) {
    now += nanos;
  }
}
