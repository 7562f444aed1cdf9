package dev.kvbench.run.process;

import java.time.Duration;
import java.time.Instant;
import java.util.function.Supplier;

/**
 * Measures how long the runner has waited, without the time in which it was stopped (Ctrl-Z) or the
 * machine slept. It is read several times a second, so a long gap between two readings is a pause.
 */
final class PauseClock {
  static final Duration TICK = Duration.ofMillis(250);
  private static final Duration LEAST_PAUSE = Duration.ofSeconds(2);

  private final Supplier<Instant> wallClock;
  private Instant last;
  private Duration awake = Duration.ZERO;
  private boolean sawPause;

  /** It takes the time of day, as {@code nanoTime} stands still while some machines sleep. */
  PauseClock(Supplier<Instant> wallClock) {
    this.wallClock = wallClock;
    this.last = wallClock.get();
  }

  /** The time since it was made, less the pauses. */
  Duration awake() {
    Instant now = wallClock.get();
    Duration gap = Duration.between(last, now);
    last = now;
    if (gap.compareTo(LEAST_PAUSE) >= 0) {
      sawPause = true;
    } else if (!gap.isNegative()) {
      awake = awake.plus(gap);
    }
    return awake;
  }

  boolean sawPause() {
    return sawPause;
  }
}
