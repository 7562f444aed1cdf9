package dev.kvbench.powercut;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import org.agrona.concurrent.UnsafeBuffer;

/**
 * The number of commits that have returned, in a mapped file beside the store. The kernel keeps it
 * through a kill, and no buffer or pipe lets it lag behind the writer.
 */
public final class CommitCounter {
  private final UnsafeBuffer count;

  public CommitCounter(Path folder) throws IOException {
    try (FileChannel file =
        FileChannel.open(
            folder.resolve("receipts"),
            StandardOpenOption.CREATE,
            StandardOpenOption.READ,
            StandardOpenOption.WRITE)) {
      count = new UnsafeBuffer(file.map(FileChannel.MapMode.READ_WRITE, 0, Long.BYTES));
    }
  }

  public void acknowledge(long commits) {
    count.putLongVolatile(0, commits);
  }

  public long commits() {
    return count.getLongVolatile(0);
  }
}
