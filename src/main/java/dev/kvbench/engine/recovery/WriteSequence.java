package dev.kvbench.engine.recovery;

import dev.kvbench.data.Generator;
import dev.kvbench.spec.Cell;
import dev.kvbench.store.Writer;

/**
 * The writer's endless sequence of writes, from which a count of commits tells what every entry
 * should hold. It updates a loaded entry and inserts a new one in turn. Each pass over all entries,
 * called a lap, writes the next version of each value.
 */
record WriteSequence(Generator data, long batchSize) {
  static WriteSequence of(Cell cell, long batchSize, long seed) {
    // A batch that held a key twice could not be told from a torn one.
    return new WriteSequence(Generator.of(cell, seed), Math.min(batchSize, cell.capacity()));
  }

  long lap() {
    return 2 * data.entries();
  }

  long idAt(long step) {
    long rank = data.lookupOrder().rankAt(step % lap() / 2);
    return step % 2 == 0 ? rank : rank + data.entries();
  }

  /** The load wrote version 0. */
  long versionAt(long step) {
    return step / lap() + 1;
  }

  boolean wasLoaded(long id) {
    return id < data.entries();
  }

  /** The version of this step's entry once so many steps are done; 0 if none of them wrote it. */
  long versionAfter(long stepsDone, long step) {
    return stepsDone / lap() + (step % lap() < stepsDone % lap() ? 1 : 0);
  }

  /** The step that writes a version of this step's entry. It is negative for the load. */
  long stepOf(long version, long step) {
    return (version - 1) * lap() + step % lap();
  }

  /** Writes and commits the batch of this number, from 1. */
  void commit(long batch, Writer writer) {
    for (long step = (batch - 1) * batchSize; step < batch * batchSize; step++) {
      put(step, writer);
    }
    writer.commit();
  }

  void put(long step, Writer writer) {
    long id = idAt(step);
    data.keys().write(id, writer.key(data.keys().sizeOf(id)));
    data.values().write(id, versionAt(step), writer.value(data.values().sizeOf(id)));
    writer.put();
  }
}
