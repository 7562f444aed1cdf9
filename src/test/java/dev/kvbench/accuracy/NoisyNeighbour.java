package dev.kvbench.accuracy;

import java.time.Duration;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.locks.LockSupport;

/** Keeps the machine as busy as a browser or a build would, until it is killed. */
public final class NoisyNeighbour {

  private static final int THREADS = 2;
  private static final int BYTES = 32 << 20;
  private static final Duration MEAN_BURST = Duration.ofMillis(1_500);
  private static final Duration MEAN_REST = Duration.ofSeconds(2);

  private NoisyNeighbour() {}

  public static void main(String[] none) {
    for (int count = 0; count < THREADS; count++) {
      new Thread(NoisyNeighbour::copyInBursts).start();
    }
  }

  private static void copyInBursts() {
    byte[] from = new byte[BYTES];
    byte[] to = new byte[BYTES];
    while (true) {
      long end = System.nanoTime() + nanosAround(MEAN_BURST);
      while (System.nanoTime() - end < 0) {
        System.arraycopy(from, 0, to, 0, BYTES);
      }
      LockSupport.parkNanos(nanosAround(MEAN_REST));
    }
  }

  private static long nanosAround(Duration mean) {
    return (long) (ThreadLocalRandom.current().nextExponential() * mean.toNanos());
  }
}
