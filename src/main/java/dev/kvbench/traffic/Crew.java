package dev.kvbench.traffic;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Throwables;
import com.google.common.collect.Streams;
import com.google.common.util.concurrent.Futures;
import dev.kvbench.model.Metric;
import dev.kvbench.model.Traffic;
import dev.kvbench.store.Store;
import dev.kvbench.workload.Warmup;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;
import java.util.stream.IntStream;

/** The clients of one open store, each on a thread of its own, with the writer beside them last. */
final class Crew implements AutoCloseable {
  private static final long WATCH_NANOS = 100_000_000;

  private final List<ExecutorService> threads = new ArrayList<>();
  private final List<Client> clients = new ArrayList<>();

  Crew(Trial trial, Store store, long seed) {
    int count = trial.cell().threads() + (trial.traffic().writer() > 0 ? 1 : 0);
    for (int place : IntStream.range(0, count).toArray()) {
      ExecutorService thread = Executors.newSingleThreadExecutor();
      threads.add(thread);
      // Made on its own thread: libraries tie handles to it, and its counters lie apart in memory.
      clients.add(Futures.getUnchecked(thread.submit(() -> client(trial, store, seed, place))));
    }
  }

  private static Client client(Trial trial, Store store, long seed, int place) {
    Traffic traffic = trial.traffic();
    int measured = trial.cell().threads();
    boolean beside = place == measured;
    return new Client(
        trial.workOf(store, seed, place),
        new Pacer(beside ? (double) traffic.writer() : (double) traffic.rate() / measured, !beside),
        traffic.batchSize() == 1);
  }

  List<Client> clients() {
    return clients;
  }

  /** Has all clients do this at once. If one fails, that is thrown when all have ended. */
  void each(Consumer<Client> task) {
    await(start(task));
  }

  /** Runs the traffic unrecorded until the JIT is done with it, and returns what that took. */
  Map<Metric, Double> warmUp(Traffic traffic) throws IOException {
    AtomicBoolean warm = new AtomicBoolean();
    CompletableFuture<Void> running = start(client -> client.runUnrecordedUntil(warm::get));
    try {
      return new Warmup().untilCompiled(traffic, () -> LockSupport.parkNanos(WATCH_NANOS));
    } finally {
      warm.set(true);
      await(running);
    }
  }

  @Override
  public void close() {
    try {
      each(Client::close);
    } finally {
      threads.forEach(ExecutorService::shutdown);
    }
  }

  private CompletableFuture<Void> start(Consumer<Client> task) {
    return CompletableFuture.allOf(
        Streams.zip(
                clients.stream(),
                threads.stream(),
                (client, thread) -> CompletableFuture.runAsync(() -> task.accept(client), thread))
            .toArray(CompletableFuture<?>[]::new));
  }

  private static void await(CompletableFuture<Void> tasks) {
    try {
      tasks.join();
    } catch (CompletionException e) {
      Throwables.throwIfUnchecked(requireNonNull(e.getCause()));
      throw e;
    }
  }
}
