package dev.kvbench.probe;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Optional;

/** A file that one process holds. The kernel lets go of it when that process dies, in any way. */
public final class ProcessLock implements AutoCloseable {
  // As in fcntl.h and unistd.h.
  private static final int F_WRLCK = 1;
  private static final int F_UNLCK = 2;
  private static final int F_TEST = 3;
  private static final int F_OFD_GETLK = 36;

  private static final int MAX_NOTE_BYTES = 1 << 16;

  // Closing any other channel to the file would drop the lock, so the note goes through this one.
  private final FileChannel file;

  private ProcessLock(FileChannel file) {
    this.file = file;
  }

  /** Makes the file if need be. Empty if another holds it. */
  public static Optional<ProcessLock> take(Path path) throws IOException {
    FileChannel file =
        FileChannel.open(
            path,
            StandardOpenOption.CREATE,
            StandardOpenOption.READ,
            StandardOpenOption.WRITE,
            LinkOption.NOFOLLOW_LINKS);
    boolean taken = false;
    try {
      taken = file.tryLock() != null;
    } catch (OverlappingFileLockException heldByThisProcess) {
      // This process already holds it, so it counts as taken.
    } finally {
      if (!taken) {
        file.close();
      }
    }
    return taken ? Optional.of(new ProcessLock(file)) : Optional.empty();
  }

  /** What the last holder wrote down. */
  public String note() throws IOException {
    ByteBuffer bytes = ByteBuffer.allocate(MAX_NOTE_BYTES);
    file.read(bytes, 0);
    return UTF_8.decode(bytes.flip()).toString();
  }

  public void note(String text) throws IOException {
    file.truncate(0).write(UTF_8.encode(text), 0);
    file.force(false);
  }

  /**
   * Whether any process has a lock on the file, shared or not. Asking takes none, and writes
   * nothing.
   */
  public static boolean isHeld(Path file) {
    int opened = Libc.CALLS.open(file.toString(), 0);
    if (opened < 0) {
      return false;
    }
    try {
      // A struct flock for the whole file. On Linux, lockf would miss a shared lock.
      long[] lock = {F_WRLCK, 0, 0, 0};
      return Libc.LINUX
          ? Libc.CALLS.fcntl(opened, F_OFD_GETLK, lock) == 0 && (short) lock[0] != F_UNLCK
          : Libc.CALLS.lockf(opened, F_TEST, 0) != 0;
    } finally {
      Libc.CALLS.close(opened);
    }
  }

  @Override
  public void close() {
    try {
      file.close();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
