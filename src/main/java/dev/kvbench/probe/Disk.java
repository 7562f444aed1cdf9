package dev.kvbench.probe;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import jnr.posix.FileStat;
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
    FileStat stat = posix.allocateStat();
    for (Path file : filesIn(directory)) {
      // An open store may have deleted the file since it was listed.
      blocks += posix.stat(file.toString(), stat) == 0 ? stat.blocks() : 0;
    }
    return blocks * STAT_BLOCK_BYTES;
  }

  /** Returns once the kernel has written out whatever it still held of these files. */
  public static void sync(Path directory) throws IOException {
    for (Path file : filesIn(directory)) {
      try (FileChannel channel = FileChannel.open(file, StandardOpenOption.READ)) {
        channel.force(true);
      } catch (NoSuchFileException deletedByOpenStore) {
        // Nothing is left to write.
      }
    }
  }

  /** Makes the folder if it is missing, and throws unless it can be written to. */
  public static void makeWritableFolder(Path folder) throws IOException {
    if (!Files.isWritable(Files.createDirectories(folder))) {
      throw new AccessDeniedException(folder.toString());
    }
  }

  /** Copies a folder to a new name. Java's own copy would fill the holes of a sparse file. */
  public static void copy(Path folder, Path copy) throws IOException, InterruptedException {
    Process cp =
        new ProcessBuilder("cp", "-R", "--", folder.toString(), copy.toString())
            .redirectErrorStream(true)
            .start();
    String complaint = new String(cp.getInputStream().readAllBytes(), UTF_8);
    if (cp.waitFor() != 0) {
      throw new IOException(complaint.lines().findFirst().orElse("cp failed"));
    }
    sync(copy);
  }

  /** Files.walk would fail at a file that an open store deletes meanwhile. */
  public static List<Path> filesIn(Path directory) throws IOException {
    List<Path> files = new ArrayList<>();
    try (Stream<Path> entries = Files.list(directory)) {
      for (Path entry : entries.toList()) {
        if (Files.isDirectory(entry)) {
          files.addAll(filesIn(entry));
        } else if (Files.isRegularFile(entry)) {
          files.add(entry);
        }
      }
    }
    return files;
  }
}
