package dev.kvbench.engine.traffic;

import dev.kvbench.engine.ConfiguredStore;
import dev.kvbench.engine.StoredBytes;
import dev.kvbench.spec.Cell;
import dev.kvbench.spec.Traffic;
import dev.kvbench.store.Store;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Supplier;

/** Where a cell's traffic gets its data and its operations: from a generator or from a trace. */
sealed interface TrafficSource permits GeneratedSource, TraceSource {
  Cell cell();

  ConfiguredStore configured();

  Path directory();

  long seed();

  Traffic traffic();

  default Store open() throws IOException {
    return configured().open(directory());
  }

  /** Compares every byte of the closed store, as {@link #check} does. */
  default void checkClosed(List<Operations> done) throws IOException {
    long leastBytes;
    try (Store store = configured().forScanning().open(directory())) {
      leastBytes = check(store, done);
    }
    StoredBytes.mustHold(directory(), leastBytes);
  }

  /** Looks up one entry that was loaded, and checks it. */
  default void readOne(Store store) {
    throw new UnsupportedOperationException("the opening is timed on generated data only");
  }

  /** Makes the settled, closed store that the traffic starts from, in an empty folder. */
  void prepare() throws IOException;

  /** The same traffic on a little data in another folder, to warm the JIT on. */
  TrafficSource smallCopyIn(Path folder);

  /**
   * For each client, what opens its operations on its own thread. The background writer comes last.
   */
  List<Supplier<Operations>> operationsOn(Store store, long sessionSeed);

  /**
   * Compares every byte with what the writing clients left or, if there are none, with the load.
   * Returns the fewest bytes that those entries can take on disk.
   */
  long check(Store store, List<Operations> done) throws IOException;
}
