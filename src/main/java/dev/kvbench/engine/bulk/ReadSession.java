package dev.kvbench.engine.bulk;

import dev.kvbench.data.Generator;
import dev.kvbench.engine.ConfiguredStore;
import dev.kvbench.model.Counter;
import dev.kvbench.spec.Operation;
import dev.kvbench.store.Store;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import java.util.function.Consumer;

/** One read pass on an open store, which can be timed any number of times. */
public final class ReadSession implements AutoCloseable {
  private final ReadPass pass;
  private final Consumer<Store> audit;
  private final Store store;
  private ReadChunks chunks;
  private boolean audited;

  /** Opens a store that was loaded, settled and closed, so that reads come from its files. */
  public ReadSession(
      Operation operation, ConfiguredStore configured, Generator data, Path directory)
      throws IOException {
    pass = ReadPass.of(operation, data);
    boolean beyondMemory = configured.config().randomBeyondMemory();
    if (beyondMemory) {
      // Opened for random reads, a store would fetch the audit's pages one at a time.
      Load.audit(configured, data, directory);
    }
    audited = beyondMemory;
    audit =
        operation.looksUp() && configured.auditsByScan(data.shape())
            ? open -> new Audit(data).byScan(open, Direction.FORWARD)
            : pass::audit;
    store = configured.open(directory);
    chunks =
        () -> {
          pass.run(store);
          return data.entries();
        };
  }

  public Map<String, String> effectiveSettings() {
    return store.effectiveSettings();
  }

  public Map<Counter, Long> threadCounters() {
    return store.threadCounters();
  }

  /** After this, each {@link #read} is one chunk of a pass, so that a sample can be timed. */
  public void startChunks() {
    // The audit reads everything, and so fills the store's caches. A sample would not.
    audit();
    chunks = pass.inChunks(store);
  }

  /** The timed call. Returns how many entries it read and checked. */
  public long read() {
    return chunks.next();
  }

  /** Compares every byte, unless that has been done. */
  public void audit() {
    if (!audited) {
      audit.accept(store);
      audited = true;
    }
  }

  @Override
  public void close() {
    try (store) {
      chunks.close();
    }
  }
}
