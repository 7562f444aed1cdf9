package dev.kvbench.engine.traffic;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Throwables;
import com.google.common.collect.Streams;
import com.google.common.util.concurrent.Futures;
import dev.kvbench.engine.Warmup;
import dev.kvbench.probe.CoreUse;
import dev.kvbench.probe.Delays;
import dev.kvbench.spec.ClientGroup;
import dev.kvbench.spec.Metric;
import dev.kvbench.spec.Traffic;
import dev.kvbench.store.Store;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** The clients of one open store, each on its own thread. The background writer comes last. */
final class ClientPool implements AutoCloseable {
  private static final long WATCH_NANOS = 100_000_000;

  private final List<ExecutorService> threads;
  private final List<Client> clients = new ArrayList<>();

  private final List<List<Client>> groups = new ArrayList<>();
  private final AtomicBoolean ended = new AtomicBoolean();

  /** It takes over the {@code threads}, which are those of {@link #threadsFor}. */
  ClientPool(
      TrafficSource source,
      Store store,
      List<ExecutorService> threads,
      long seed,
      Supplier<NanoClock> clocks,
      CoreUse cores) {
    this.threads = threads;
    Traffic traffic = source.traffic();
    cores.newClients();
    Iterator<Supplier<Operations>> operations = source.operationsOn(store, seed).iterator();
    for (ClientGroup group : traffic.groups()) {
      double rate = (double) group.rate() / group.threads();
      // Groups with equal rates must not start together either.
      double offset = (double) groups.size() / traffic.groups().size();
      for (int count = 0; count < group.threads(); count++) {
        boolean measured = clients.size() < traffic.threads();
        double phase = measured ? (count + offset) / group.threads() : 0;
        ExecutorService thread = threads.get(clients.size());
        // Each client is made on its own thread, because libraries tie their handles to a thread.
        Callable<Client> client =
            () -> {
              NanoClock clock = clocks.get();
              Delays delays = measured ? clock.delays(cores, traffic.threads()) : Delays.unknown();
              return new Client(
                  operations.next().get(),
                  new RateLimiter(rate, phase, measured, clock, delays),
                  traffic,
                  ended);
            };
        clients.add(Futures.getUnchecked(thread.submit(client)));
      }
      groups.add(List.copyOf(clients.subList(clients.size() - group.threads(), clients.size())));
    }
  }

  /** One for each client, in their order. */
  static List<ExecutorService> threadsFor(Traffic traffic) {
    return Stream.generate(Executors::newSingleThreadExecutor)
        .limit(traffic.groups().stream().mapToInt(ClientGroup::threads).sum())
        .toList();
  }

  List<Client> clients() {
    return clients;
  }

  /** All but a background writer. */
  List<Client> measured() {
    return clients.stream().filter(client -> client.limiter.measured()).toList();
  }

  /** The clients of each of the traffic's groups, in their order. */
  List<List<Client>> groups() {
    return groups;
  }

  /** Has all clients do this at once. If one fails, that is thrown when all have ended. */
  void each(Consumer<Client> task) {
    await(start(task));
  }

  /** Runs the traffic unrecorded until the JIT is idle, and returns the figures of that warm-up. */
  Map<Metric, Double> warmUp(Traffic traffic) throws IOException {
    AtomicBoolean warm = new AtomicBoolean();
    CompletableFuture<Void> running =
        start(
            client -> {
              if (traffic.searches() && client.limiter.measured()) {
                client.runAtEveryPaceUntil(warm::get);
              } else {
                client.runUnrecordedUntil(warm::get);
              }
            });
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
                (client, thread) -> CompletableFuture.runAsync(() -> run(task, client), thread))
            .toArray(CompletableFuture<?>[]::new));
  }

  /** A client that fails is closed at once, since others may be waiting for its lock. */
  private void run(Consumer<Client> task, Client client) {
    try {
      task.accept(client);
    } catch (RuntimeException | Error failure) {
      ended.set(true);
      try (client) {
        throw failure;
      }
    }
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
