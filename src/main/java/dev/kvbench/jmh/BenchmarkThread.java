package dev.kvbench.jmh;

import com.google.common.util.concurrent.ForwardingExecutorService;
import com.google.common.util.concurrent.Futures;
import com.google.common.util.concurrent.ThreadFactoryBuilder;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;

/**
 * The thread on which a worker opens, warms up and measures a bulk pass. Some stores keep handles
 * and caches for each thread, so a new thread of JMH's own would start cold.
 */
public final class BenchmarkThread extends ForwardingExecutorService {
  private static final ExecutorService THREAD =
      Executors.newSingleThreadExecutor(
          new ThreadFactoryBuilder().setDaemon(true).setNameFormat("kvbench-pass").build());

  /** JMH calls this, because its property {@code jmh.executor.class} names this class. */
  public BenchmarkThread(int threads, String benchmark) {}

  static void run(Callable<?> work) {
    Futures.getUnchecked(THREAD.submit(work));
  }

  @Override
  protected ExecutorService delegate() {
    return THREAD;
  }

  /** The thread outlives each run of JMH. */
  @Override
  public void shutdown() {}

  @Override
  public boolean awaitTermination(long timeout, TimeUnit unit) {
    return true;
  }
}
