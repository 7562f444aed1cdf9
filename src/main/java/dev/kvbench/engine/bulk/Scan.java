package dev.kvbench.engine.bulk;

import dev.kvbench.data.Generator;
import dev.kvbench.store.Cursor;
import dev.kvbench.store.Store;
import java.util.function.LongPredicate;
import java.util.function.Supplier;

/** Steps a cursor over every entry. */
final class Scan implements ReadPass {
  private final Generator data;
  private final Direction direction;
  private final Supplier<Digest> newDigest;
  private final Tally expected;

  Scan(Generator data, Direction direction, Supplier<Digest> newDigest) {
    this(data, rank -> true, direction, newDigest);
  }

  Scan(Generator data, LongPredicate present, Direction direction, Supplier<Digest> newDigest) {
    long count = 0;
    Entry entry = new Entry(data);
    Digest digest = newDigest.get();
    for (long step = 0; step < data.entries(); step++) {
      long rank = direction.rankAt(step, data.entries());
      if (present.test(rank)) {
        if (digest.readsKeys()) {
          digest.add(entry.key(rank));
        }
        digest.add(entry.value(rank));
        count++;
      }
    }
    this.data = data;
    this.direction = direction;
    this.newDigest = newDigest;
    this.expected = new Tally(count, digest.value());
  }

  @Override
  public void run(Store store) {
    walk(store, direction, newDigest.get(), data.entries()).mustEqual(expected);
  }

  @Override
  public ReadChunks inChunks(Store store) {
    return () -> {
      run(store);
      return expected.count();
    };
  }

  /**
   * Reads and counts every value. A loop that only stepped would favour a cursor that loads values
   * lazily or ends early. It stops after one entry too many, in case the cursor never ends.
   */
  static Tally walk(Store store, Direction direction, Digest digest, long entries) {
    boolean readsKeys = digest.readsKeys();
    long count = 0;
    try (Cursor cursor = store.cursor()) {
      for (boolean more = direction.start(cursor);
          more && count <= entries;
          more = direction.step(cursor)) {
        if (readsKeys) {
          digest.add(cursor.key());
        }
        digest.add(cursor.value());
        count++;
      }
    }
    return new Tally(count, digest.value());
  }

  @Override
  public void audit(Store store) {
    new Audit(data).byScan(store, direction);
  }
}
