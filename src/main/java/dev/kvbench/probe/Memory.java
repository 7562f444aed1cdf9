package dev.kvbench.probe;

import com.google.common.base.Splitter;
import com.google.common.primitives.Longs;
import com.sun.management.OperatingSystemMXBean;
import dev.kvbench.spec.Metric;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.lang.management.MemoryUsage;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** How much memory this process may use. */
public final class Memory {
  static final Path SELF = Path.of("/proc/self");

  private Memory() {}

  /** RAM, or the container's limit where that is lower. */
  public static long limit() {
    long seenByJvm =
        ManagementFactory.getPlatformMXBean(OperatingSystemMXBean.class).getTotalMemorySize();
    return Math.min(seenByJvm, capOf(ProcessHandle.current().pid()));
  }

  /** The resident memory of a process that no file backs; 0 where that is not known. */
  public static long anonymousBytesOf(long pid) {
    return new Usage(Path.of("/proc/" + pid))
        .resident()
        .getOrDefault(Metric.RSS_ANON, 0.0)
        .longValue();
  }

  /** The same for this process, with its heap whatever the collector. */
  public static long anonymousBytes() {
    long anonymous = anonymousBytesOf(ProcessHandle.current().pid());
    return anonymous > 0 && hasSharedHeap() ? anonymous + heapBytes() : anonymous;
  }

  /** Gives back to the system what the heap and glibc's allocator keep of earlier work. */
  public static void release() {
    System.gc();
    if (usesGlibc()) {
      Libc.CALLS.malloc_trim(0);
    }
  }

  /** What the JVM has taken for its heap. */
  public static long heapBytes() {
    return ManagementFactory.getMemoryMXBean().getHeapMemoryUsage().getCommitted();
  }

  /** Collects all garbage, and then gives the live heap, the native memory and the mapped pages. */
  public static Map<Metric, Double> afterCollection() {
    System.gc();
    MemoryUsage heap = ManagementFactory.getMemoryMXBean().getHeapMemoryUsage();

    Map<Metric, Double> figures =
        new HashMap<>(new Usage(SELF).besideHeap(heap.getCommitted(), hasSharedHeap()));
    figures.put(Metric.HEAP, (double) heap.getUsed());
    return figures;
  }

  public static boolean usesGlibc() {
    return hasLoaded("libc.so.6") || hasLoaded("libc-2.");
  }

  /** Whether this process has loaded a native library whose name starts so. */
  public static boolean hasLoaded(String library) {
    return linesOf(SELF.resolve("maps")).stream().anyMatch(line -> line.contains("/" + library));
  }

  /** The cap that the kernel holds a process to; {@code Long.MAX_VALUE} if there is none. */
  public static long capOf(long pid) {
    return cgroupLimit(Path.of("/proc/" + pid + "/cgroup"), Path.of("/sys/fs/cgroup"));
  }

  /** The lowest limit from our cgroup up to the root. The JVM may miss one that a parent sets. */
  static long cgroupLimit(Path membership, Path mount) {
    long lowest = Long.MAX_VALUE;
    for (String line : linesOf(membership)) {
      List<String> fields = Splitter.on(':').limit(3).splitToList(line);
      boolean version2 = fields.get(1).isEmpty();
      if (version2 || fields.get(1).equals("memory")) {
        Path root = version2 ? mount : mount.resolve("memory");
        Path group = root.resolve(fields.get(2).substring(1)).normalize();
        for (; group != null && group.startsWith(root); group = group.getParent()) {
          lowest =
              Math.min(
                  lowest,
                  limitIn(group.resolve(version2 ? "memory.max" : "memory.limit_in_bytes")));
        }
      }
    }
    return lowest;
  }

  private static boolean hasSharedHeap() {
    return ManagementFactory.getGarbageCollectorMXBeans().stream()
        .anyMatch(collector -> collector.getName().startsWith("ZGC"));
  }

  private static long limitIn(Path file) {
    Long bytes = Longs.tryParse(String.join("", linesOf(file)));
    return bytes == null ? Long.MAX_VALUE : bytes;
  }

  static List<String> linesOf(Path file) {
    try {
      return Files.readAllLines(file);
    } catch (IOException absentOnThisSystem) {
      return List.of();
    }
  }
}
