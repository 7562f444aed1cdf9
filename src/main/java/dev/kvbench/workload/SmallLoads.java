package dev.kvbench.workload;

import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import com.google.common.primitives.Longs;
import dev.kvbench.data.Generator;
import java.io.IOException;
import java.nio.file.Path;

/** Warms the JIT for a load, on less data. The loads double until they take a while. */
public final class SmallLoads implements Warmup.Step {
  private static final long FIRST_BYTES = 100_000;
  private static final long ENOUGH_NANOS = 100_000_000;

  private final Subject subject;
  private final Generator data;
  private final Path directory;
  private long entries;

  /** {@code directory} is empty before and after each step. */
  public SmallLoads(Subject subject, Generator data, Path directory) {
    this.subject = subject;
    this.data = data;
    this.directory = directory;
    this.entries =
        Longs.constrainToRange(FIRST_BYTES / data.shape().entrySize(), 1, data.entries());
  }

  @Override
  public Warmup.Timed take() throws IOException {
    Load load = new Load(subject.holding(entries), data.cutTo(entries), directory);
    long start = System.nanoTime();
    load.write();
    Warmup.Timed timed = new Warmup.Timed(entries, System.nanoTime() - start);
    load.finish();
    MoreFiles.deleteDirectoryContents(directory, RecursiveDeleteOption.ALLOW_INSECURE);
    if (timed.nanos() < ENOUGH_NANOS) {
      entries = Math.min(data.entries(), 2 * entries);
    }
    return timed;
  }
}
