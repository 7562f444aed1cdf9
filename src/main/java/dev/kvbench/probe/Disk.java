package dev.kvbench.probe;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.stream.Stream;
import jnr.posix.POSIX;
import jnr.posix.POSIXFactory;

/** A store's files as the file system sees them. */
public final class Disk {
  private static final int STAT_BLOCK_BYTES = 512;

  private Disk() {}

  /** Allocated blocks, not file lengths: mapped stores keep sparse files far above their size. */
  public static long allocatedBytes(Path directory) throws IOException {
    POSIX posix = POSIXFactory.getNativePOSIX();
    long blocks = 0;
    for (Path file : filesIn(directory)) {
      blocks += posix.stat(file.toString()).blocks();
    }
    return blocks * STAT_BLOCK_BYTES;
  }

  /** Returns once the kernel has written out whatever it still held of these files. */
  public static void sync(Path directory) throws IOException {
    for (Path file : filesIn(directory)) {
      try (FileChannel channel = FileChannel.open(file, StandardOpenOption.READ)) {
        channel.force(true);
      }
    }
  }

  private static List<Path> filesIn(Path directory) throws IOException {
    try (Stream<Path> tree = Files.walk(directory)) {
      return tree.filter(Files::isRegularFile).toList();
    }
  }
}
