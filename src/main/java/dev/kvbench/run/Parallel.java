package dev.kvbench.run;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Throwables;
import com.google.common.collect.Lists;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;

/** Runs untimed set-up on several cores, since it takes longer than the measuring. */
final class Parallel {
  interface Task<T, R> {
    R run(T item) throws InterruptedException;
  }

  private Parallel() {}

  /** The results, in the order of the items. */
  static <T, R> List<R> map(List<T> items, int threads, Task<T, R> task)
      throws InterruptedException {
    ExecutorService pool = Executors.newFixedThreadPool(threads);
    try {
      List<R> results = new ArrayList<>();
      for (Future<R> result :
          pool.invokeAll(Lists.<T, Callable<R>>transform(items, item -> () -> task.run(item)))) {
        results.add(result.get());
      }
      return results;
    } catch (ExecutionException e) {
      Throwable cause = requireNonNull(e.getCause());
      Throwables.throwIfInstanceOf(cause, InterruptedException.class);
      Throwables.throwIfUnchecked(cause);
      throw new IllegalStateException(cause);
    } finally {
      pool.shutdown();
    }
  }
}
