package dev.kvbench.engine.recovery;

import dev.kvbench.store.Reader;
import dev.kvbench.text.Counts;
import java.time.Duration;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.agrona.DirectBuffer;
import org.agrona.MutableDirectBuffer;
import org.jspecify.annotations.Nullable;

/** Gives up on a call that never returns, which damaged files can cause. */
final class Watchdog {
  private static final long IDLE = 0;

  private final Duration patience;
  private volatile long lookup = IDLE;

  Watchdog(Duration patience) {
    this.patience = patience;
  }

  /** Each lookup of this reader must end within the patience. */
  Reader watching(Reader reader) {
    return new Reader() {
      private long lookups;

      @Override
      public MutableDirectBuffer key(int length) {
        return reader.key(length);
      }

      @Override
      public @Nullable DirectBuffer get() {
        lookup = ++lookups;
        try {
          return reader.get();
        } finally {
          lookup = IDLE;
        }
      }

      @Override
      public void close() {
        reader.close();
      }
    };
  }

  /**
   * Does the work in another thread, which is left behind if it sticks or takes over {@code
   * longest}.
   */
  <T> T run(Callable<T> work, Duration longest)
      throws ExecutionException, InterruptedException, TimeoutException {
    FutureTask<T> task = new FutureTask<>(work);
    Thread thread = new Thread(task, "kvbench-recovery");
    thread.setDaemon(true);
    thread.start();
    for (Duration waited = patience; ; waited = waited.plus(patience)) {
      long before = lookup;
      try {
        return task.get(patience.toMillis(), TimeUnit.MILLISECONDS);
      } catch (TimeoutException stillAtWork) {
        boolean inOneLookup = before != IDLE && before == lookup;
        if (inOneLookup || waited.compareTo(longest) >= 0) {
          TimeoutException stuck =
              new TimeoutException(
                  (inOneLookup ? "one lookup" : "reopening it")
                      + " went on for over "
                      + Counts.plain((inOneLookup ? patience : longest).toMillis() / 1e3)
                      + " s");
          stuck.setStackTrace(thread.getStackTrace());
          throw stuck;
        }
      }
    }
  }
}
