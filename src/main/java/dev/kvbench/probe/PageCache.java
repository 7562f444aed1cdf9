package dev.kvbench.probe;

import java.io.IOException;
import java.nio.MappedByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.OptionalLong;
import java.util.concurrent.locks.LockSupport;
import org.agrona.BufferUtil;
import org.agrona.IoUtil;

/** A store's files in the kernel's page cache. It touches no other file, and no kernel setting. */
public final class PageCache {
  private static final int O_RDONLY = 0;
  private static final int POSIX_FADV_DONTNEED = 4;
  private static final long WINDOW_BYTES = 256 << 20;
  private static final int ATTEMPTS = 10;
  private static final long PAUSE_NANOS = 10_000_000;

  /** A few pages may stay, such as those that the kernel is just then moving. */
  private static final double COLD_SHARE = 0.01;

  /** Files could not be made cold, so no figure may say that they were. */
  public static final class StillCached extends RuntimeException {
    private static final long serialVersionUID = 1L;

    StillCached(String why) {
      super(why);
    }
  }

  private PageCache() {}

  /** Evicts the files of a closed store, checks that they are gone, and returns the share left. */
  public static double evict(Path directory) throws IOException {
    if (!Libc.LINUX) {
      throw new StillCached("only Linux can evict single files from the page cache");
    }
    // Dirty pages would stay.
    Disk.sync(directory);
    double share = drop(directory);
    for (int attempt = 1; attempt <= ATTEMPTS && share > COLD_SHARE; attempt++) {
      // Mapped pages stay too, and Java unmaps a closed store's buffers only when it collects them.
      System.gc();
      LockSupport.parkNanos(attempt * PAUSE_NANOS);
      share = drop(directory);
    }
    if (share > COLD_SHARE) {
      throw new StillCached(
          Math.round(100 * share)
              + "% of the store's files stayed in the page cache after eviction; give --dir a"
              + " folder on a disk");
    }
    return share;
  }

  private static double drop(Path directory) throws IOException {
    for (Path file : Disk.filesIn(directory)) {
      int descriptor = Libc.CALLS.open(file.toString(), O_RDONLY);
      Libc.CALLS.posix_fadvise(descriptor, 0, 0, POSIX_FADV_DONTNEED);
      Libc.CALLS.close(descriptor);
    }
    return residentShare(directory);
  }

  /** The part of the files' allocated blocks that is cached. */
  public static double residentShare(Path directory) throws IOException {
    long cached =
        cachedBytes(directory)
            .orElseThrow(() -> new StillCached("this system does not say what it has cached"));
    // Holes that were read are cached too, though nothing is allocated for them.
    return Math.min(1, (double) cached / Math.max(1, Disk.allocatedBytes(directory)));
  }

  /** Empty if the system will not say. */
  public static OptionalLong cachedBytes(Path directory) throws IOException {
    int pageSize = Libc.CALLS.getpagesize();
    long cached = 0;
    for (Path file : Disk.filesIn(directory)) {
      try (FileChannel channel = FileChannel.open(file)) {
        for (long offset = 0; offset < channel.size(); offset += WINDOW_BYTES) {
          long length = Math.min(WINDOW_BYTES, channel.size() - offset);
          byte[] pages = new byte[(int) ((length + pageSize - 1) / pageSize)];
          MappedByteBuffer window = channel.map(FileChannel.MapMode.READ_ONLY, offset, length);
          int status = Libc.CALLS.mincore(BufferUtil.address(window), length, pages);
          IoUtil.unmap(window);
          if (status != 0) {
            return OptionalLong.empty();
          }
          for (byte page : pages) {
            cached += (long) (page & 1) * pageSize;
          }
        }
      } catch (NoSuchFileException deletedByOpenStore) {
        // A deleted file has no cached pages.
      } catch (IOException cannotBeMapped) {
        return OptionalLong.empty();
      }
    }
    return OptionalLong.of(cached);
  }
}
