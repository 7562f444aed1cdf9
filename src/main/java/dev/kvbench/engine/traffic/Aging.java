package dev.kvbench.engine.traffic;

import dev.kvbench.data.Generator;
import dev.kvbench.spec.Stage;
import dev.kvbench.store.Store;
import dev.kvbench.store.Writer;
import java.util.PrimitiveIterator;
import java.util.stream.LongStream;

/**
 * Writes every loaded entry again, with the bytes that it has. A store that was only loaded has no
 * dead entries and nothing to compact, which no store in service stays like.
 */
final class Aging {
  /** Each pass ends in a flush, and LSM stores start to compact after four of those. */
  private static final int PASSES = 6;

  private static final int WRITES_PER_COMMIT = 1_000;

  private Aging() {}

  /**
   * Returns the entries that were written or had been deleted. Each pass spans all keys, so that
   * its files overlap the others.
   */
  static long age(Store store, Generator data, Stage stage) {
    for (int pass = 0; pass < PASSES; pass++) {
      rewrite(
          store,
          data,
          stage,
          LongStream.iterate(pass, id -> id < data.entries(), id -> id + PASSES));
      store.settle();
    }
    return data.entries();
  }

  /** Writes and commits those of these entries that the stage has not deleted. */
  static void rewrite(Store store, Generator data, Stage stage, LongStream ids) {
    long deleted = stage == Stage.LOADED ? 0 : data.entries() / 2;
    try (Writer writer = store.writer()) {
      long writes = 0;
      for (PrimitiveIterator.OfLong each = ids.iterator(); each.hasNext(); ) {
        long id = each.nextLong();
        if (deleted == 0 || data.layout().indexOf(id) >= deleted) {
          data.keys().write(id, writer.key(data.keys().sizeOf(id)));
          data.values().write(id, 0, writer.value(data.values().sizeOf(id)));
          writer.put();
          if (++writes % WRITES_PER_COMMIT == 0) {
            writer.commit();
          }
        }
      }
      if (writes % WRITES_PER_COMMIT != 0) {
        writer.commit();
      }
    }
  }
}
