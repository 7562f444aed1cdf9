package dev.kvbench.probe;

import java.io.IOException;
import java.nio.MappedByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;

/**
 * A changed page of a file of its own, which shows when the system writes files out unasked. Linux
 * counts a page as written when it turns from clean to dirty.
 */
public final class DirtyPage {
  private final Usage thread = new Usage(Path.of("/proc/thread-self"));
  private final MappedByteBuffer page;

  /** It makes the file, and leaves it to the caller to remove. */
  public DirtyPage(Path file) throws IOException {
    try (FileChannel channel =
        FileChannel.open(
            file,
            StandardOpenOption.CREATE_NEW,
            StandardOpenOption.READ,
            StandardOpenOption.WRITE)) {
      page = channel.map(FileChannel.MapMode.READ_WRITE, 0, 1);
    }
    renew();
  }

  /** Starts its age again. */
  public void renew() {
    change();
    page.force();
    change();
  }

  /** Since the last call, or {@link #renew}. Always false where the system does not say. */
  public boolean wasWrittenOut() {
    long before = thread.writtenBytes().orElse(0);
    change();
    return thread.writtenBytes().orElse(0) > before;
  }

  private void change() {
    page.put(0, (byte) (page.get(0) + 1));
  }
}
