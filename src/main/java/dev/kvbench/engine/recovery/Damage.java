package dev.kvbench.engine.recovery;

import dev.kvbench.data.Generator;
import dev.kvbench.data.Values;
import dev.kvbench.store.Reader;
import org.agrona.DirectBuffer;

/**
 * How a reopened store differs from what was acknowledged. The batch that was in flight at the kill
 * may be there or not, but not in part.
 *
 * @param lost entries, loaded ones too, that are missing or older than their acknowledged version
 * @param interrupted those of the lost entries that are missing, and were in the batch in flight
 * @param wrong entries with bytes that were never written for them
 * @param torn batches of the last lap that are there only in part
 */
record Damage(long lost, long interrupted, long wrong, long torn) {
  private static final long ABSENT = -2;

  /** Compares every byte. The last lap of steps meets each entry once, batch by batch. */
  static Damage in(Reader reader, WriteSequence writes, long commits) {
    long acknowledged = commits * writes.batchSize();
    long begun = acknowledged + writes.batchSize();
    long first = Math.max(0, begun - writes.lap());
    Values.Expected expected = writes.data().values().new Expected();
    long lost = 0;
    long interrupted = 0;
    long wrong = 0;
    long torn = 0;
    long lastApplied = -1;
    long lastUnapplied = -1;
    long lastTorn = -1;
    for (long step = first; step < first + writes.lap(); step++) {
      long id = writes.idAt(step);
      long found = versionIn(reader, writes.data(), id, expected);
      long due = writes.versionAfter(acknowledged, step);
      if (found == Values.NO_VERSION
          || found > writes.versionAfter(begun, step)
          || (found == 0 && !writes.wasLoaded(id))) {
        wrong++;
        continue;
      }
      if (found < due && (due > 0 || writes.wasLoaded(id))) {
        lost++;
        interrupted += found == ABSENT && step >= acknowledged && step < begun ? 1 : 0;
      }
      long batch = step / writes.batchSize();
      if (found >= writes.versionAt(step)) {
        lastApplied = batch;
      } else {
        lastUnapplied = batch;
      }
      if (lastApplied == lastUnapplied && lastTorn != batch) {
        lastTorn = batch;
        torn++;
      }
    }
    return new Damage(lost, interrupted, wrong, torn);
  }

  private static long versionIn(Reader reader, Generator data, long id, Values.Expected expected) {
    data.keys().write(id, reader.key(data.keys().sizeOf(id)));
    DirectBuffer value = reader.get();
    if (value == null) {
      return ABSENT;
    }
    long version = data.values().versionOf(id, value);
    return expected.of(id, version).compareTo(value) == 0 ? version : Values.NO_VERSION;
  }
}
