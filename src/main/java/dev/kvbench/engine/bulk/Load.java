package dev.kvbench.engine.bulk;

import com.google.common.math.LongMath;
import dev.kvbench.data.Generator;
import dev.kvbench.engine.ConfiguredStore;
import dev.kvbench.engine.StoredBytes;
import dev.kvbench.model.Capability;
import dev.kvbench.model.Counter;
import dev.kvbench.probe.Disk;
import dev.kvbench.store.Reader;
import dev.kvbench.store.Store;
import java.io.IOException;
import java.math.RoundingMode;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** One load of an empty store: {@link #write} is the timed pass, {@link #finish} all the rest. */
public final class Load {
  /** What a load cost beyond its timed pass. */
  public record Cost(long settleNanos, long diskBytes) {
    public static Cost sum(List<Cost> costs) {
      return new Cost(
          costs.stream().mapToLong(Cost::settleNanos).sum(),
          costs.stream().mapToLong(Cost::diskBytes).sum());
    }
  }

  /** Enough for a step to take far longer than a look at the clocks. */
  private static final long STEP_BYTES = 64 << 10;

  private final ConfiguredStore configured;
  private final Generator data;
  private final Path directory;
  private final Store store;
  private boolean written;
  private @Nullable Puts puts;
  private int partsDone;
  private Map<Counter, Long> counted = Map.of();

  /** Creates the store in an empty directory. */
  public Load(ConfiguredStore configured, Generator data, Path directory) throws IOException {
    this.configured = configured;
    this.data = data;
    this.directory = directory;
    this.store = configured.open(directory);
  }

  /** Call this before {@link #settle}, which closes the store. */
  public Map<String, String> effectiveSettings() {
    return store.effectiveSettings();
  }

  /** Puts and commits every entry. */
  public void write() {
    if (written) {
      throw new IllegalStateException(
          "a second pass would overwrite, not insert; leave out JMH's -bs");
    }
    written = true;
    put(data, store, configured.batchSize());
  }

  /**
   * Puts the next of so many equal parts, and on to the next commit if batches are smaller than
   * that. Returns whether the load is now whole.
   */
  public boolean writePart(int parts, Runnable afterEachStep) {
    written = true;
    if (puts == null) {
      puts = new Puts(data, store, configured.batchSize());
    }
    long size = LongMath.divide(data.entries(), parts, RoundingMode.CEILING);
    long batch = configured.batchSize() <= size ? configured.batchSize() : 1;
    long end =
        Math.min(
            data.entries(),
            batch * LongMath.divide(++partsDone * size, batch, RoundingMode.CEILING));
    long step = Math.max(1, STEP_BYTES / data.shape().entrySize());
    while (puts.done() < end) {
      puts.upTo(Math.min(end, puts.done() + step));
      afterEachStep.run();
    }
    if (partsDone == parts) {
      puts.close();
    }
    return partsDone == parts;
  }

  /** The entries that {@link #writePart} has put. */
  public long entriesDone() {
    return puts == null ? 0 : puts.done();
  }

  static void put(Generator data, Store store, long batchSize) {
    try (Puts all = new Puts(data, store, batchSize)) {
      all.upTo(data.entries());
    }
  }

  /** {@link #settle}, then {@link #audit}. */
  public Cost finish() throws IOException {
    Cost cost = settle();
    audit();
    return cost;
  }

  /**
   * Settling ends for all stores at the same point: closed, with every file on disk. Stopping
   * earlier would charge a store that syncs as it flushes, and spare one that leaves its work to
   * {@code close} or to the kernel.
   */
  public Cost settle() throws IOException {
    long start = System.nanoTime();
    try (store) {
      store.settle();
      long settled = System.nanoTime();
      counted = store.counters();
      start += System.nanoTime() - settled;
    }
    Disk.sync(directory);
    Cost cost = new Cost(System.nanoTime() - start, Disk.allocatedBytes(directory));
    StoredBytes.mustHold(
        directory, written ? StoredBytes.leastFor(data.entries(), data.shape()) : 0);
    return cost;
  }

  /** What the engine had counted when it was settled. */
  public Map<Counter, Long> counters() {
    return counted;
  }

  /** Reopens the store and compares every byte. */
  public void audit() throws IOException {
    audit(configured, data, directory);
  }

  /** The same for any closed store. */
  public static void audit(ConfiguredStore configured, Generator data, Path directory)
      throws IOException {
    try (Store reopened = configured.forScanning().open(directory)) {
      Audit audit = new Audit(data);
      if (configured.provider().facts().has(Capability.ORDERED)) {
        audit.byScan(reopened, Direction.FORWARD);
      } else {
        try (Reader reader = reopened.reader()) {
          audit.byKey(reader);
        }
      }
    }
  }
}
