package dev.kvbench.traffic;

import static java.util.Objects.requireNonNull;

import dev.kvbench.model.Cell;
import dev.kvbench.model.Traffic;
import dev.kvbench.store.Store;
import dev.kvbench.workload.Subject;
import java.io.IOException;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** A cell of traffic, with its store and the place of its files. */
sealed interface Trial permits Synthetic, Replay {
  Cell cell();

  Subject subject();

  Path directory();

  long seed();

  default Traffic traffic() {
    return requireNonNull(cell().traffic());
  }

  default Store open() throws IOException {
    return subject().open(directory());
  }

  /** Makes the settled, closed store that the traffic starts from, in an empty folder. */
  void prepare() throws IOException;

  /** The same traffic on a little data in another folder, to warm the JIT on. */
  Trial rehearsalIn(Path folder);

  /** The work of the thread at this place. The writer beside the measured ones comes last. */
  Work workOf(Store store, long visitSeed, int place);

  /** Compares every byte with what the writing thread's work left; with none, with the load. */
  void check(Store store, @Nullable Work done) throws IOException;
}
