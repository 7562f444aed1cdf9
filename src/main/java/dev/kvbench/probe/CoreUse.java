package dev.kvbench.probe;

import com.google.common.collect.ImmutableList;
import com.google.common.primitives.Ints;
import java.util.Optional;

/** Who keeps the cores busy: the store's threads, the harness's, or other processes. */
public final class CoreUse {
  private static final long TICK_NANOS = 10_000_000;

  /** The system counts in ticks, so a shorter time tells too little. */
  private static final long LEAST_NANOS = 5 * TICK_NANOS;

  /** Less than this many cores may be rounding, or the kernel writing the store's files. */
  private static final double LEAST_CORES = 0.3;

  private static final long MARK_NANOS = 1_000_000;

  /**
   * The compilers mostly work on the harness's code, and are idle in a service that has long run.
   */
  private static final ImmutableList<String> HARNESS =
      ImmutableList.of("C1 Compiler", "C2 Compiler", "kvbench-meter", "kvbench-command");

  private final Usage usage;
  private volatile int[] harness = new int[0];
  private volatile int[] withClients = harness;
  private Optional<CpuTime> machineAtStart = Optional.empty();
  private long startedAt;
  private long ownAtStart;
  private volatile double otherCores;

  CoreUse(Usage usage) {
    this.usage = usage;
  }

  /** Call it before the threads of new clients ask for their delays. */
  public void newClients() {
    harness = CpuClocks.ofThreadsNamed(HARNESS);
    withClients = harness;
  }

  /**
   * For the calling thread, which is one of so many clients. While each client can have a core, one
   * does not delay another. With more of them, their waits are part of the work that was asked for.
   */
  public synchronized Delays delaysOfThisThread(int clients) {
    int[] own = CpuClocks.ofThisThread();
    withClients = Ints.concat(withClients, own);
    int[] alone = Ints.concat(harness, own);
    boolean coreEach = clients <= Runtime.getRuntime().availableProcessors();
    return new Delays(
        ThreadCounters.ofThisThread(() -> coreEach ? withClients : alone).orElse(null),
        () -> otherCores,
        clients * MARK_NANOS);
  }

  /** The files that the clients keep open for their delays, which is one each. */
  int openFiles() {
    return withClients.length - harness.length;
  }

  /** Starts counting anew. While a worker is stopped, its rivals are not other processes' load. */
  void restart() {
    if (openFiles() > 0) {
      machineAtStart = CpuTime.now();
      startedAt = System.nanoTime();
      ownAtStart = usage.cpuNanos().orElse(0);
    }
  }

  void sample() {
    Optional<CpuTime> before = machineAtStart;
    long since = startedAt;
    long own = ownAtStart;
    if (before.isPresent() && System.nanoTime() - since >= LEAST_NANOS) {
      restart();
      long busy = machineAtStart.map(now -> now.since(before.get()).busy()).orElse(0L);
      double cores = (double) (busy * TICK_NANOS - (ownAtStart - own)) / (startedAt - since);
      otherCores = cores < LEAST_CORES ? 0 : cores;
    }
  }
}
