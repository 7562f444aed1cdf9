package dev.kvbench.engine.traffic;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Throwables;
import com.google.common.collect.Streams;
import com.google.common.util.concurrent.Futures;
import dev.kvbench.engine.Warmup;
import dev.kvbench.spec.Metric;
import dev.kvbench.spec.Traffic;
import dev.kvbench.store.Store;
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
import java.util.function.Supplier;
import java.util.stream.IntStream;

/** The clients of one open store, each on its own thread. The background writer comes last. */
final class ClientPool implements AutoCloseable {
  private static final long WATCH_NANOS = 100_000_000;

  private final List<ExecutorService> threads = new ArrayList<>();
  private final List<Client> clients = new ArrayList<>();

  ClientPool(TrafficSource source, Store store, long seed, Supplier<NanoClock> clocks) {
    int count = source.cell().threads() + (source.traffic().writer() > 0 ? 1 : 0);
    for (int place : IntStream.range(0, count).toArray()) {
      ExecutorService thread = Executors.newSingleThreadExecutor();
      threads.add(thread);
      // Each client is made on its own thread, because libraries tie their handles to a thread.
      clients.add(
          Futures.getUnchecked(
              thread.submit(() -> client(source, store, seed, place, clocks.get()))));
    }
  }

  private static Client client(
      TrafficSource source, Store store, long seed, int place, NanoClock clock) {
    Traffic traffic = source.traffic();
    int measured = source.cell().threads();
    boolean background = place == measured;
    return new Client(
        source.operationsOf(store, seed, place),
        new RateLimiter(
            background ? (double) traffic.writer() : (double) traffic.rate() / measured,
            !background,
            clock),
        traffic.batchSize() == 1);
  }

  List<Client> clients() {
    return clients;
  }

  /** Has all clients do this at once. If one fails, that is thrown when all have ended. */
  void each(Consumer<Client> task) {
    await(start(task));
  }

  /** Runs the traffic unrecorded until the JIT is idle, and returns the figures of that warm-up. */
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
