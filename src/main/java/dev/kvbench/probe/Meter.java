package dev.kvbench.probe;

import dev.kvbench.spec.Metric;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Path;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.concurrent.locks.LockSupport;

/**
 * What the whole process spends between each {@link #start} and {@link #stop}, summed. A JMH
 * profiler would count set-up and verification too.
 */
public final class Meter implements AutoCloseable {

  private static final Set<Metric> PER_ENTRY =
      Set.of(Metric.ALLOCATED, Metric.BYTES_READ, Metric.MAJOR_FAULTS);
  private static final long SAMPLE_NANOS = 100_000_000;

  private final com.sun.management.ThreadMXBean threads =
      (com.sun.management.ThreadMXBean) ManagementFactory.getThreadMXBean();
  private final Usage usage;
  private final CoreUse cores;
  private final Thread sampler = new Thread(this::sampleUntilClosed, "kvbench-meter");

  @SuppressWarnings("deprecation") // JDK 17 has no threadId().
  private final long samplerId = sampler.getId();

  private final Map<Metric, Long> spent = new EnumMap<>(Metric.class);
  private Map<Metric, Double> peakResident = Map.of();
  private long samplerCpu;
  private long peakFiles;
  private OptionalLong cached = OptionalLong.empty();
  private long diskBytes;
  private GcPauses pauses = GcPauses.NONE;
  private boolean running;
  private Optional<Profiler> profiler = Optional.empty();

  public Meter() {
    this(Memory.SELF);
  }

  /** It also saves a flame graph in this file, unless the name is empty. */
  public Meter(String profile) {
    this();
    profiler = profile.isEmpty() ? Optional.empty() : Optional.of(new Profiler(Path.of(profile)));
  }

  Meter(Path proc) {
    usage = new Usage(proc);
    cores = new CoreUse(usage);
    sampler.setDaemon(true);
    sampler.start();
    // The first readings link native calls and load classes, so they are made now and discarded.
    start();
    stop();
    reset();
  }

  public CoreUse cores() {
    return cores;
  }

  /** Forgets what has been measured. */
  public synchronized void reset() {
    spent.clear();
    pauses = GcPauses.NONE;
    samplerCpu = 0;
    peakFiles = 0;
    peakResident = Map.of();
  }

  public synchronized void start() {
    running = true;
    cores.restart();
    sample();
    // CPU comes last here and first in stop(), which leaves out the other readings.
    addStorage(-1);
    pauses = pauses.since(GcPauses.soFar());
    addAllocated(-1);
    addCpu(-1);
    profiler.ifPresent(Profiler::start);
  }

  public synchronized void stop() {
    profiler.ifPresent(Profiler::stop);
    addCpu(1);
    addAllocated(1);
    pauses = pauses.plus(GcPauses.soFar());
    addStorage(1);
    sample();
    running = false;
  }

  /** Updates the peaks. Call it before a store closes, which frees its memory and files. */
  public synchronized void sample() {
    if (running) {
      Map<Metric, Double> now = usage.resident();
      if (now.getOrDefault(Metric.RSS, 0.0) > peakResident.getOrDefault(Metric.RSS, 0.0)) {
        peakResident = now;
      }
      peakFiles = Math.max(peakFiles, usage.openFiles() - cores.openFiles());
      cores.sample();
    }
  }

  /**
   * Notes how much of a store is in the page cache. Call it before an audit reads the whole store.
   */
  public synchronized void sampleCache(Path directory) throws IOException {
    cached = PageCache.cachedBytes(directory);
    diskBytes = Disk.allocatedBytes(directory);
  }

  /** Takes out CPU time that was the harness's own, such as waiting for an operation's turn. */
  public synchronized void excuseCpu(long nanos) {
    spent.computeIfPresent(Metric.CPU, (metric, sum) -> sum - nanos);
  }

  public synchronized GcPauses pauses() {
    return pauses;
  }

  /** The bytes sent to storage; empty where the system does not say. */
  public synchronized Optional<Long> writtenBytes() {
    return Optional.ofNullable(spent.get(Metric.WRITTEN)).map(bytes -> Math.max(0, bytes));
  }

  /** The costs per entry, and the bytes written per byte of keys and values stored. */
  public synchronized Map<Metric, Double> costs(double entries, double storedBytes) {
    Map<Metric, Double> costs = new EnumMap<>(Metric.class);
    spent.forEach(
        (metric, sum) -> {
          if (PER_ENTRY.contains(metric)) {
            costs.put(metric, Math.max(0, sum) / entries);
          } else if (metric == Metric.CPU && sum > 0) {
            // The two clocks are read a moment apart, which in a short window can outweigh the
            // work.
            costs.put(metric, (sum > samplerCpu ? sum - samplerCpu : sum) / entries);
          } else if (sum > 0 && storedBytes > 0) {
            // Stored data with no bytes written means a file system that does not count them.
            costs.put(metric, sum / storedBytes);
          }
        });
    costs.putAll(peakResident);
    cached.ifPresent(bytes -> costs.put(Metric.CACHED, (double) bytes));
    if (cached.isPresent() && diskBytes > 0) {
      // Holes that were read are cached too, though nothing is allocated for them.
      costs.put(Metric.CACHED_SHARE, Math.min(1, (double) cached.getAsLong() / diskBytes));
    }
    if (peakFiles > 0) {
      costs.put(Metric.FILES, (double) peakFiles);
    }
    return costs;
  }

  /** A store's size on disk, in the page cache and in this process, as they are now. */
  public Map<Metric, Double> footprint(Path directory) throws IOException {
    Map<Metric, Double> footprint = new HashMap<>(usage.resident());
    footprint.put(Metric.DISK, (double) Disk.allocatedBytes(directory));
    PageCache.cachedBytes(directory)
        .ifPresent(bytes -> footprint.put(Metric.CACHED, (double) bytes));
    return footprint;
  }

  @Override
  public void close() {
    sampler.interrupt();
    profiler.ifPresent(Profiler::save);
  }

  private void addStorage(int sign) {
    add(Metric.WRITTEN, sign, usage.writtenBytes(), 0);
    add(Metric.BYTES_READ, sign, usage.readBytes(), 0);
    add(Metric.MAJOR_FAULTS, sign, usage.majorFaults(), 0);
  }

  private void addCpu(int sign) {
    samplerCpu += sign * threads.getThreadCpuTime(samplerId);
    add(Metric.CPU, sign, usage.cpuNanos(), 0);
  }

  private void addAllocated(int sign) {
    add(Metric.ALLOCATED, sign, usage.allocatedBytes(), threads.getThreadAllocatedBytes(samplerId));
  }

  private void add(Metric metric, int sign, OptionalLong counter, long samplersOwn) {
    if (counter.isPresent()) {
      spent.merge(metric, sign * (counter.getAsLong() - samplersOwn), Long::sum);
    }
  }

  private void sampleUntilClosed() {
    while (!Thread.interrupted()) {
      LockSupport.parkNanos(SAMPLE_NANOS);
      sample();
    }
  }
}
