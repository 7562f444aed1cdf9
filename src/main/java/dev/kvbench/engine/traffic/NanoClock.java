package dev.kvbench.engine.traffic;

import dev.kvbench.probe.CoreUse;
import dev.kvbench.probe.Delays;
import java.util.concurrent.locks.LockSupport;

/** The clock of a client. Tests replace it, so that they do not depend on the machine's speed. */
class NanoClock {
  long now() {
    return System.nanoTime();
  }

  /** For the calling thread, which is one of so many clients. */
  Delays delays(CoreUse cores, int clients) {
    return cores.delaysOfThisThread(clients);
  }

  void sleep(long nanos) {
    LockSupport.parkNanos(nanos);
  }
}
