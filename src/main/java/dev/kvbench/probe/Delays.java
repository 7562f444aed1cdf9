package dev.kvbench.probe;

import java.util.function.DoubleSupplier;
import org.jspecify.annotations.Nullable;

/**
 * Says what held one thread up, from what the system has counted since the last {@link #mark}. Its
 * fields describe the latest delay that it was asked about, in nanoseconds.
 */
public final class Delays implements AutoCloseable {
  /** What the system has counted for the thread. Tests replace it. */
  public interface Counters extends AutoCloseable {
    /**
     * The counts so far.
     *
     * @param queuedNanos the time in which it was ready, and waited for a core
     * @param blocks the times that it gave up its core to wait for something
     * @param reads grows whenever it reads from storage
     * @param collections the JVM's pauses for garbage collection
     * @param collectorCpuNanos the CPU time of those pauses
     * @param collectorQueuedNanos how much longer they took because their threads waited for a core
     */
    record Reading(
        long queuedNanos,
        long blocks,
        long reads,
        long collections,
        long collectorCpuNanos,
        long collectorQueuedNanos,
        int collectorThreads) {}

    long cpuNanos();

    /**
     * The CPU time of the store's own threads and the collector's. {@code ownCpu} is this thread's.
     */
    long storeCpuNanos(long ownCpu);

    Reading read();

    /** Says that the process may have been stopped since the last reading. */
    default void continued() {}

    @Override
    default void close() {}
  }

  /** A shorter delay is not looked into, because that takes a few microseconds. */
  public static final long SHORTEST_NANOS = 30_000;

  /** Less time off the core than this is within the error of two clocks. */
  private static final long LEAST_OFF_NANOS = 5_000;

  /** Lost to other processes and the hypervisor. */
  public long machine;

  /** Waiting for a core that this process's other threads may have held. */
  public long ownThreads;

  public long collection;
  public long storage;

  private final @Nullable Counters counters;

  private final DoubleSupplier otherCores;
  private final long markNanos;
  private long markedAt;
  private long cpu;
  private long storeCpuAtMark;
  private Counters.Reading counted = new Counters.Reading(0, 0, 0, 0, 0, 0, 1);

  /**
   * Makes it for the calling thread.
   *
   * @param otherCores how many cores other processes have lately kept busy
   * @param markNanos how old a mark may get
   */
  public Delays(@Nullable Counters counters, DoubleSupplier otherCores, long markNanos) {
    this.counters = counters;

    this.otherCores = otherCores;
    this.markNanos = markNanos;
  }

  /** One that finds no cause, as on a platform that does not count them. */
  public static Delays unknown() {
    return new Delays(null, () -> 0, Long.MAX_VALUE);
  }

  public boolean known() {
    return counters != null;
  }

  /** Call it between calls. With an old mark, earlier work would be blamed for a new delay. */
  public void keepMarked(long now) {
    if (now - markedAt > markNanos) {
      mark(now);
    }
  }

  /** Call it before a turn, so that nothing that happened between turns explains a delay in it. */
  public void continued() {
    if (counters != null) {
      counters.continued();
      counted = counters.read();
    }
  }

  public void mark(long now) {
    if (counters != null) {
      long cpuNow = counters.cpuNanos();
      storeCpuAtMark = counters.storeCpuNanos(cpuNow);
      if (now - markedAt - (cpuNow - cpu) > LEAST_OFF_NANOS) {
        counted = counters.read();
      }
      cpu = cpuNow;
      markedAt = now;
    }
  }

  /** Looks into a call of this length that has just ended. */
  public void explainCall(long now, long nanos) {
    explain(now, nanos, true);
  }

  /** The same for time between calls, in which the thread did no work for the store. */
  public void explainGap(long now, long nanos) {
    explain(now, nanos, false);
  }

  @Override
  public void close() {
    if (counters != null) {
      counters.close();
    }
  }

  private void explain(long now, long nanos, boolean working) {
    machine = ownThreads = collection = storage = 0;
    if (counters == null) {
      return;
    }
    long cpuNow = counters.cpuNanos();
    long off = working ? Math.min(nanos, now - markedAt - (cpuNow - cpu)) : nanos;
    if (off <= LEAST_OFF_NANOS) {
      return;
    }
    long storeCpuNow = counters.storeCpuNanos(cpuNow);
    Counters.Reading latest = counters.read();
    boolean collected = latest.collections() != counted.collections();
    // A thread that never blocked was ready all the time, so this also covers the hypervisor.
    boolean blocked = collected || (working && latest.blocks() != counted.blocks());
    long ready = blocked ? Math.min(off, latest.queuedNanos() - counted.queuedNanos()) : off;
    machine =
        machinesPart(ready, storeCpuNow - storeCpuAtMark, now - markedAt, otherCores.getAsDouble());
    ownThreads = ready - machine;
    if (collected) {
      machine += machinesPartOfAPause(off - ready, latest, storeCpuNow, now);
      collection = off - machine;
      ownThreads = 0;
    } else if (latest.reads() != counted.reads()) {
      storage = off - ready;
    }
    counted = latest;
    storeCpuAtMark = storeCpuNow;
    cpu = cpuNow;
    markedAt = now;
  }

  /**
   * A pause keeps at least the time that its work takes. On an idle machine it keeps all, since the
   * collector's threads can only have waited for the store's.
   */
  private long machinesPartOfAPause(
      long pause, Counters.Reading latest, long storeCpuNow, long now) {
    double others = otherCores.getAsDouble();
    if (others == 0 || counted.collections() == 0) {
      return 0;
    }
    long work = latest.collectorCpuNanos() - counted.collectorCpuNanos();
    long waited = latest.collectorQueuedNanos() - counted.collectorQueuedNanos();
    return Math.min(
        Math.max(0, pause - work / latest.collectorThreads()),
        machinesPart(waited, storeCpuNow - storeCpuAtMark - work, now - markedAt, others));
  }

  /**
   * The machine's part of a wait for a core. The store's threads cannot have caused a wait longer
   * than they ran. Where they and other processes were both busy, each gets its share by CPU time.
   */
  static long machinesPart(long waited, long storeCpu, long window, double otherCores) {
    double others = otherCores * window;
    long own = Math.max(0, storeCpu);
    return Math.max(waited - own, others > 0 ? (long) (waited * others / (others + own)) : 0);
  }
}
