package dev.kvbench.probe;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import jnr.ffi.Pointer;

/** Linux's clocks of CPU time. It makes no garbage, and only one thread may use it. */
final class CpuClocks {
  static final int PROCESS = 2;
  static final int THIS_THREAD = 3;

  /** The bits that make a thread's id the name of its clock. */
  private static final int OF_A_THREAD = 6;

  private final Pointer time = Libc.memory(2 * Long.BYTES);

  /** 0 for a thread that has ended. */
  long nanos(int clock) {
    return Libc.CALLS.clock_gettime(clock, time.address()) == 0
        ? time.getLong(0) * 1_000_000_000 + time.getLong(Long.BYTES)
        : 0;
  }

  /** The clocks of this process's threads whose names start with one of these. */
  static int[] ofThreadsNamed(List<String> starts) {
    return threadsNamed(starts).stream().mapToInt(CpuClocks::of).toArray();
  }

  /** Their folders under {@code /proc}. */
  static List<Path> threadsNamed(List<String> starts) {
    try (Stream<Path> threads = Files.list(Path.of("/proc/self/task"))) {
      return threads
          .filter(
              thread ->
                  Memory.linesOf(thread.resolve("comm")).stream()
                      .anyMatch(name -> starts.stream().anyMatch(name::startsWith)))
          .toList();
    } catch (IOException notLinux) {
      return List.of();
    }
  }

  /** The calling thread's clock as other threads name it; none off Linux. */
  static int[] ofThisThread() {
    try {
      return new int[] {of(Files.readSymbolicLink(Path.of("/proc/thread-self")))};
    } catch (IOException notLinux) {
      return new int[0];
    }
  }

  private static int of(Path thread) {
    return (~Integer.parseInt(String.valueOf(thread.getFileName())) << 3) | OF_A_THREAD;
  }
}
