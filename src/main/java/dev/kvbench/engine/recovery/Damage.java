package dev.kvbench.engine.recovery;

import dev.kvbench.data.Generator;
import dev.kvbench.data.Values;
import dev.kvbench.spec.Metric;
import dev.kvbench.store.Reader;
import java.util.HexFormat;
import org.agrona.DirectBuffer;
import org.agrona.concurrent.UnsafeBuffer;

/**
 * How a reopened store differs from what was acknowledged. The batch that was in flight at the
 * crash may be there or not, but not in part.
 *
 * @param lost entries, loaded ones too, that are missing or older than their acknowledged version
 * @param interrupted those of the lost entries that are missing, and were in the batch in flight
 * @param wrong entries with bytes that were never written for them
 * @param torn batches of the last lap that are there only in part
 * @param kept which of all the writes it holds, acknowledged or not
 * @param example a lost or wrong entry in words; empty if there is none
 */
record Damage(long lost, long interrupted, long wrong, long torn, Kept kept, String example) {
  private static final long ABSENT = -2;

  enum Kept {
    /** All up to some commit, and no others. */
    FIRST_BATCHES,
    /** Those, and a part of the next batch. */
    AND_A_PART,
    /** Some are missing from before a batch that it has writes of. */
    WITH_GAPS
  }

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
    long newestKept = -1;
    long oldestMissing = Long.MAX_VALUE;
    String example = "";
    for (long step = first; step < first + writes.lap(); step++) {
      long id = writes.idAt(step);
      long found = versionIn(reader, writes.data(), id, expected);
      long due = writes.versionAfter(acknowledged, step);
      if (found == Values.NO_VERSION
          || found > writes.versionAfter(begun, step)
          || (found == 0 && !writes.wasLoaded(id))) {
        if (wrong == 0) {
          example = inWords(writes.data(), id, "has bytes that were never written for it");
        }
        wrong++;
        continue;
      }
      if (found < due && (due > 0 || writes.wasLoaded(id))) {
        lost++;
        interrupted += found == ABSENT && step >= acknowledged && step < begun ? 1 : 0;
        if (example.isEmpty()) {
          String state = found == ABSENT ? "is missing" : "has an earlier value";
          example =
              inWords(
                  writes.data(),
                  id,
                  state + "; its acknowledged value is " + hex(expected.of(id, due)));
        }
      }
      long firstVersion = writes.wasLoaded(id) ? 0 : 1;
      newestKept = Math.max(newestKept, writes.stepOf(Math.max(0, found), step));
      oldestMissing =
          Math.min(oldestMissing, writes.stepOf(found == ABSENT ? firstVersion : found + 1, step));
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
    long ahead = Math.floorDiv(newestKept, writes.batchSize()) - oldestMissing / writes.batchSize();
    Kept kept =
        oldestMissing < 0 || ahead > 0
            ? Kept.WITH_GAPS
            : ahead == 0 ? Kept.AND_A_PART : Kept.FIRST_BATCHES;
    return new Damage(lost, interrupted, wrong, torn, kept, example);
  }

  /**
   * What became of an image of a power cut. A torn batch counts only against a promise of whole
   * ones.
   */
  Metric ofImage(boolean atomicBatches) {
    if (wrong > 0) {
      return Metric.WRONG_BYTES;
    }
    if (kept == Kept.WITH_GAPS || (kept == Kept.AND_A_PART && atomicBatches)) {
      return Metric.LOST_BETWEEN;
    }
    return lost > 0 ? Metric.LOST_LATEST : Metric.INTACT;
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

  private static String inWords(Generator data, long id, String fault) {
    UnsafeBuffer key = new UnsafeBuffer(new byte[data.keys().sizeOf(id)]);
    data.keys().write(id, key);
    return "The key " + hex(key) + " " + fault + ".";
  }

  private static String hex(DirectBuffer bytes) {
    byte[] copy = new byte[bytes.capacity()];
    bytes.getBytes(0, copy);
    return "0x" + HexFormat.of().formatHex(copy);
  }
}
