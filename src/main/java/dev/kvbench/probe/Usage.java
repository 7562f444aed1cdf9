package dev.kvbench.probe;

import com.google.common.base.Splitter;
import com.google.common.primitives.Longs;
import com.sun.management.UnixOperatingSystemMXBean;
import dev.kvbench.spec.Metric;
import java.lang.management.ManagementFactory;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.OptionalLong;

/** What the system says that this process uses. A figure that it cannot give is left out. */
final class Usage {
  private static final int MAJOR_FAULTS_FIELD = 10;
  private static final int PROCESS_CPU_CLOCK = Libc.LINUX ? 2 : 12;

  private final Path proc;

  /** {@code proc} is the process's folder under /proc, which need not exist. */
  Usage(Path proc) {
    this.proc = proc;
  }

  /** Of all threads, native ones too. The JVM's own figure moves in steps of 10 ms. */
  OptionalLong cpuNanos() {
    long[] time = new long[2];
    return Libc.CALLS.clock_gettime(PROCESS_CPU_CLOCK, time) == 0
        ? OptionalLong.of(time[0] * 1_000_000_000 + time[1])
        : OptionalLong.empty();
  }

  /** Heap bytes so far, by threads that have ended too. JDKs before 17.0.9 do not say. */
  OptionalLong allocatedBytes() {
    try {
      long bytes =
          (long)
              com.sun.management.ThreadMXBean.class
                  .getMethod("getTotalThreadAllocatedBytes")
                  .invoke(ManagementFactory.getThreadMXBean());
      return bytes < 0 ? OptionalLong.empty() : OptionalLong.of(bytes);
    } catch (ReflectiveOperationException notOnThisJdk) {
      return OptionalLong.empty();
    }
  }

  /** Bytes sent to storage, less those of files that were deleted before they got there. */
  OptionalLong writtenBytes() {
    Map<String, Long> io = numbersIn("io");
    Long written = io.get("write_bytes");
    return written == null
        ? OptionalLong.empty()
        : OptionalLong.of(written - io.getOrDefault("cancelled_write_bytes", 0L));
  }

  /** Bytes fetched from storage, and so not found in the page cache. */
  OptionalLong readBytes() {
    Long read = numbersIn("io").get("read_bytes");
    return read == null ? OptionalLong.empty() : OptionalLong.of(read);
  }

  /** The page faults that had to wait for storage. */
  OptionalLong majorFaults() {
    // The fields are counted from the end of the command's name, which may hold spaces.
    return Memory.linesOf(proc.resolve("stat")).stream()
        .map(line -> Splitter.on(' ').splitToList(line.substring(line.lastIndexOf(')') + 1)))
        .filter(fields -> fields.size() > MAJOR_FAULTS_FIELD)
        .mapToLong(fields -> Long.parseLong(fields.get(MAJOR_FAULTS_FIELD)))
        .findFirst();
  }

  /**
   * Resident memory outside a heap that is all resident, as native memory and mapped files.
   *
   * @param sharedHeap whether the heap is shared memory, as ZGC's is
   */
  Map<Metric, Double> besideHeap(long heapBytes, boolean sharedHeap) {
    Map<String, Long> kibibytes = numbersIn("status");
    Long anonymous = kibibytes.get("RssAnon");
    Long mapped = kibibytes.get("RssFile");
    if (anonymous == null || mapped == null) {
      return Map.of();
    }
    return Map.of(
        Metric.NATIVE,
        Math.max(0, 1024.0 * anonymous - (sharedHeap ? 0 : heapBytes)),
        Metric.MAPPED,
        1024.0 * (mapped + (sharedHeap ? 0 : kibibytes.getOrDefault("RssShmem", 0L))));
  }

  /** Resident memory now, in all and in its two parts. */
  Map<Metric, Double> resident() {
    Map<String, Long> kibibytes = numbersIn("status");
    Long anonymous = kibibytes.get("RssAnon");
    Long mapped = kibibytes.get("RssFile");
    if (anonymous == null || mapped == null) {
      return Map.of();
    }
    // Shared memory is where the mapped files of a tmpfs count.
    double file = 1024.0 * (mapped + kibibytes.getOrDefault("RssShmem", 0L));
    return Map.of(
        Metric.RSS,
        1024.0 * anonymous + file,
        Metric.RSS_ANON,
        1024.0 * anonymous,
        Metric.RSS_FILE,
        file);
  }

  /** 0 where the system does not say. */
  long openFiles() {
    try {
      return ManagementFactory.getOperatingSystemMXBean() instanceof UnixOperatingSystemMXBean unix
          ? Math.max(0, unix.getOpenFileDescriptorCount())
          : 0;
    } catch (InternalError cannotReadProc) {
      return 0;
    }
  }

  private Map<String, Long> numbersIn(String file) {
    Map<String, Long> numbers = new HashMap<>();
    for (String line : Memory.linesOf(proc.resolve(file))) {
      int colon = line.indexOf(':');
      Long number = Longs.tryParse(line.substring(colon + 1).replace("kB", "").strip());
      if (colon > 0 && number != null) {
        numbers.put(line.substring(0, colon), number);
      }
    }
    return numbers;
  }
}
