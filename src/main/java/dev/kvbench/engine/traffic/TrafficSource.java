package dev.kvbench.engine.traffic;

import dev.kvbench.engine.ConfiguredStore;
import dev.kvbench.spec.Cell;
import dev.kvbench.spec.Traffic;
import dev.kvbench.store.Store;
import java.io.IOException;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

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

  /** Makes the settled, closed store that the traffic starts from, in an empty folder. */
  void prepare() throws IOException;

  /** The same traffic on a little data in another folder, to warm the JIT on. */
  TrafficSource smallCopyIn(Path folder);

  /** The operations of the client at this place. The background writer comes last. */
  Operations operationsOf(Store store, long sessionSeed, int place);

  /** Compares every byte with what the writing client left or, if there is none, with the load. */
  void check(Store store, @Nullable Operations done) throws IOException;
}
