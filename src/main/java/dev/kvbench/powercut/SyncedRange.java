package dev.kvbench.powercut;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import com.google.common.base.Splitter;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The part of a file that a sync is for. FUSE leaves that out, although {@code msync} and a write
 * with {@code O_DSYNC} sync only their own range. So it is read from the caller's system call.
 */
record SyncedRange(long offset, long length) {
  /** In doubt a sync covers everything, so that no store is blamed wrongly. */
  private static final SyncedRange WHOLE = new SyncedRange(0, Long.MAX_VALUE);

  private static final boolean ARM = System.getProperty("os.arch").equals("aarch64");
  private static final String MSYNC = ARM ? "227" : "26";
  private static final String PWRITE = ARM ? "68" : "18";
  private static final Pattern MAPPING =
      Pattern.compile("(?<start>\\w+)-(?<end>\\w+) ...s (?<offset>\\w+)");

  /** The thread must be waiting for the sync. */
  static SyncedRange askedBy(long thread) throws IOException {
    String text = systemCallOf(thread);
    while (text.startsWith("running")) {
      LockSupport.parkNanos(1_000);
      text = systemCallOf(thread);
    }
    List<String> call = Splitter.on(' ').splitToList(text);
    if (call.get(0).equals(PWRITE)) {
      return new SyncedRange(Long.decode(call.get(4)), Long.decode(call.get(3)));
    }
    if (!call.get(0).equals(MSYNC)) {
      return WHOLE;
    }
    // Another thread may lock the caller's mappings while it waits for this file system.
    return CompletableFuture.supplyAsync(
            () -> mappedAt(thread, Long.decode(call.get(1)), Long.decode(call.get(2))))
        .completeOnTimeout(WHOLE, 1, TimeUnit.SECONDS)
        .join();
  }

  /** Its number and its arguments. */
  static String systemCallOf(long thread) throws IOException {
    return Files.readString(Path.of("/proc/" + thread + "/syscall"));
  }

  private static SyncedRange mappedAt(long thread, long address, long length) {
    try {
      for (String line : Files.readAllLines(Path.of("/proc/" + thread + "/maps"), ISO_8859_1)) {
        Matcher mapping = MAPPING.matcher(line);
        if (mapping.lookingAt()
            && hex(mapping, "start") <= address
            && address + length <= hex(mapping, "end")) {
          return new SyncedRange(hex(mapping, "offset") + address - hex(mapping, "start"), length);
        }
      }
      return WHOLE;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static long hex(Matcher mapping, String field) {
    return Long.parseUnsignedLong(mapping.group(field), 16);
  }
}
