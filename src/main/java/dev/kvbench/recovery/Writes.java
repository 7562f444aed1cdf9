package dev.kvbench.recovery;

import static java.util.Objects.requireNonNull;

import dev.kvbench.data.Generator;
import dev.kvbench.model.Cell;
import dev.kvbench.store.Writer;
import dev.kvbench.workload.Subject;

/**
 * The endless sequence that a writer follows, so that a count of commits tells what every entry
 * should hold. It updates a loaded entry and inserts a new one in turn. Once it has been through
 * them all it starts another lap, with the next version of each value.
 */
record Writes(Generator data, long batchSize) {
  static Writes of(Cell cell, long seed) {
    return new Writes(
        Subject.dataOf(cell, seed),
        // A batch that held a key twice could not be told from a torn one.
        Math.min(requireNonNull(cell.traffic()).batchSize(), cell.capacity()));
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

  void put(long step, Writer writer) {
    long id = idAt(step);
    data.keys().write(id, writer.key(data.keys().size()));
    data.values().write(id, versionAt(step), writer.value(data.values().sizeOf(id)));
    writer.put();
  }
}
