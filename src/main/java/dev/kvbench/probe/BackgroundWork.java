package dev.kvbench.probe;

import java.util.concurrent.locks.LockSupport;

/** What the other threads of this process do, such as a store's flushes and compactions. */
public final class BackgroundWork {
  private static final long LOOK_NANOS = 10_000_000;
  private static final int MOST_LOOKS = 200;
  private static final double IDLE_SHARE = 0.2;

  private BackgroundWork() {}

  /** Returns when they use hardly any CPU, or after about two seconds. */
  public static void await() {
    Usage usage = new Usage(Memory.SELF);
    for (int look = 0; look < MOST_LOOKS; look++) {
      long before = usage.cpuNanos().orElse(0);
      LockSupport.parkNanos(LOOK_NANOS);
      if (usage.cpuNanos().orElse(0) - before < IDLE_SHARE * LOOK_NANOS) {
        return;
      }
    }
  }
}
