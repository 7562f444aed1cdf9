package dev.kvbench.engine.traffic;

import dev.kvbench.data.Values;
import java.util.concurrent.atomic.AtomicLong;

/**
 * A number above every version that any thread has written. Without it, one value in 16 million
 * would pass for some version of another entry. It rises in steps, so that threads seldom write it.
 */
final class VersionLimit {

  private static final int STEP = 1024;

  private final AtomicLong limit = new AtomicLong();

  /** Call it before the version is written. */
  void allow(long version) {
    if (version > limit.get()) {
      limit.accumulateAndGet(version + STEP, Math::max);
    }
  }

  boolean allows(long version) {
    return version == 0
        || (version > 0 && version <= limit.get())
        || version == Values.SOME_VERSION;
  }
}
