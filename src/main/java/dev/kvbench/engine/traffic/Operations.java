package dev.kvbench.engine.traffic;

import dev.kvbench.spec.Mix;
import dev.kvbench.spec.Part;
import dev.kvbench.store.Reader;
import dev.kvbench.store.Store;
import dev.kvbench.store.Writer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** One thread's operations on an open store: it picks each, performs it and checks the answer. */
abstract sealed class Operations implements AutoCloseable
    permits GeneratedOperations, TraceOperations {
  // Only what the mix needs is opened, because an idle reader would pin an old version.
  final @Nullable Reader reader;

  final @Nullable Writer writer;

  /** The entries that scans have returned. */
  long scanned;

  /** The bytes of the keys and values written. A delete counts its key. */
  long storedBytes;

  Operations(Mix mix, Store store, Supplier<Writer> writers) {
    reader = mix.looksUp() ? store.reader() : null;
    writer = mix.writes() ? writers.get() : null;
  }

  abstract boolean finished();

  abstract long steps();

  /** How many entries were ever loaded or inserted. */
  abstract long entries();

  /** Moves to the next operation. Returns the nanoseconds spent on reading a file for that. */
  abstract long next();

  /** Performs the operation, without its commit. */
  abstract Part perform();

  abstract boolean betweenBatches();

  abstract boolean uncommitted();

  abstract void commit();

  long takeLockWait() {
    return writer instanceof LockedWriter locked ? locked.takeWait() : 0;
  }

  @Override
  public void close() {
    try (reader) {
      if (writer != null) {
        writer.close();
      }
    }
  }
}
