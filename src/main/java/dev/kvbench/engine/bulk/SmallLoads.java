package dev.kvbench.engine.bulk;

import com.google.common.primitives.Longs;
import dev.kvbench.data.Generator;
import dev.kvbench.engine.ConfiguredStore;
import dev.kvbench.engine.Warmup;
import dev.kvbench.probe.Scratch;
import java.io.IOException;
import java.nio.file.Path;

/** Warms the JIT for a load, on less data. The loads double until they take a while. */
public final class SmallLoads implements Warmup.Step {
  private static final long FIRST_BYTES = 100_000;
  private static final long ENOUGH_NANOS = 100_000_000;

  private final ConfiguredStore configured;
  private final Generator data;
  private final Path directory;
  private long entries;

  /** {@code directory} is empty before and after each step. */
  public SmallLoads(ConfiguredStore configured, Generator data, Path directory) {
    this.configured = configured;
    this.data = data;
    this.directory = directory;
    this.entries =
        Longs.constrainToRange(FIRST_BYTES / data.shape().entrySize(), 1, data.entries());
  }

  @Override
  public Warmup.Timed take() throws IOException {
    Load load = new Load(configured.holding(entries), data.cutTo(entries), directory);
    long start = System.nanoTime();
    load.write();
    Warmup.Timed timed = new Warmup.Timed(entries, System.nanoTime() - start);
    load.finish();
    Scratch.emptied(directory);
    if (timed.nanos() < ENOUGH_NANOS) {
      entries = Math.min(data.entries(), 2 * entries);
    }
    return timed;
  }
}
