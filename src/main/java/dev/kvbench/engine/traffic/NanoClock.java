package dev.kvbench.engine.traffic;

import java.util.concurrent.locks.LockSupport;

/** The clock of a client. Tests replace it, so that they do not depend on the machine's speed. */
class NanoClock {
  long now() {
    return System.nanoTime();
  }

  void sleep(long nanos) {
    LockSupport.parkNanos(nanos);
  }
}
