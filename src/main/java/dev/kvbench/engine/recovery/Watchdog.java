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

/** Gives up on a lookup that never returns, which a damaged tree can cause. */
final class Watchdog {
  private static final long IDLE = 0;

  private final Duration patience;
  private volatile long lookup = IDLE;

  Watchdog(Duration patience) {
    this.patience = patience;
  }

  /** Opening and closing may take as long as they need: only this reader's lookups are watched. */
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

  /** Does the work in another thread, which is left behind if it sticks. */
  <T> T run(Callable<T> work) throws ExecutionException, InterruptedException, TimeoutException {
    FutureTask<T> task = new FutureTask<>(work);
    Thread thread = new Thread(task, "kvbench-recovery");
    thread.setDaemon(true);
    thread.start();
    while (true) {
      long before = lookup;
      try {
        return task.get(patience.toMillis(), TimeUnit.MILLISECONDS);
      } catch (TimeoutException stillAtWork) {
        if (before != IDLE && before == lookup) {
          TimeoutException stuck =
              new TimeoutException(
                  "one lookup went on for over " + Counts.plain(patience.toMillis() / 1e3) + " s");
          stuck.setStackTrace(thread.getStackTrace());
          throw stuck;
        }
      }
    }
  }
}
