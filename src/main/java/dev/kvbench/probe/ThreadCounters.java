package dev.kvbench.probe;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.util.Optional;
import java.util.function.Supplier;
import jnr.ffi.Pointer;

/** What Linux has counted for the thread that makes this. Only that thread may use it. */
final class ThreadCounters implements Delays.Counters {
  private static final int RUSAGE_THREAD = 1;
  // Places in struct rusage.
  private static final int MAJOR_FAULTS = 9;
  private static final int BLOCKS_READ = 11;
  private static final int VOLUNTARY_SWITCHES = 16;

  /**
   * The two clocks are read a moment apart, so less than this is no sign that another thread ran.
   */
  private static final long CLOCK_ERROR_NANOS = 5_000;

  private final CpuClocks clocks = new CpuClocks();
  private final CollectorThreads collector = new CollectorThreads();
  private final ByteBuffer text = ByteBuffer.allocateDirect(64);
  private final Pointer usage = Libc.memory(18 * Long.BYTES);
  private final FileChannel schedstat;

  private final Supplier<int[]> blameless;
  private long othersCpu;
  private long storeCpu;

  private ThreadCounters(FileChannel schedstat, Supplier<int[]> blameless) {
    this.schedstat = schedstat;
    this.blameless = blameless;
  }

  /**
   * Empty where the system does not count a thread's waits for a core.
   *
   * @param blameless the clocks of the threads that are not the store's, this one's included
   */
  static Optional<ThreadCounters> ofThisThread(Supplier<int[]> blameless) {
    try {
      return Optional.of(
          new ThreadCounters(FileChannel.open(Path.of("/proc/thread-self/schedstat")), blameless));
    } catch (IOException notCounted) {
      return Optional.empty();
    }
  }

  @Override
  public long cpuNanos() {
    return clocks.nanos(CpuClocks.THIS_THREAD);
  }

  @Override
  public long storeCpuNanos(long ownCpu) {
    long process = clocks.nanos(CpuClocks.PROCESS);
    if (process - ownCpu - othersCpu > CLOCK_ERROR_NANOS) {
      long harness = 0;
      for (int clock : blameless.get()) {
        harness += clocks.nanos(clock);
      }
      // Reading a thread's clock has brought the process's up to date.
      process = clocks.nanos(CpuClocks.PROCESS);
      storeCpu = process - harness;
      othersCpu = process - cpuNanos();
    }
    return storeCpu;
  }

  @Override
  public Reading read() {
    Libc.CALLS.getrusage(RUSAGE_THREAD, usage.address());
    long collections = GcPauses.countSoFar();
    CollectorThreads.Times collecting = collector.after(collections);
    return new Reading(
        queuedNanos(),
        used(VOLUNTARY_SWITCHES),
        used(MAJOR_FAULTS) + used(BLOCKS_READ),
        collections,
        collecting.cpuNanos(),
        collecting.queuedNanos(),
        collecting.threads());
  }

  @Override
  public void continued() {
    collector.forget();
  }

  @Override
  public void close() {
    try {
      schedstat.close();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private long used(int place) {
    return usage.getLong((long) place * Long.BYTES);
  }

  /** The file's second number. It is parsed in place, so that the timed loop makes no strings. */
  private long queuedNanos() {
    try {
      schedstat.read(text.clear(), 0);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    int place = 0;
    while (text.get(place) != ' ') {
      place++;
    }
    long nanos = 0;
    while (text.get(++place) != ' ') {
      nanos = 10 * nanos + text.get(place) - '0';
    }
    return nanos;
  }
}
