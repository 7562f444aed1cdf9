package dev.kvbench.engine.bulk;

import dev.kvbench.data.Generator;
import dev.kvbench.store.Cursor;
import dev.kvbench.store.Store;
import java.util.ArrayList;
import java.util.List;
import java.util.function.LongPredicate;
import java.util.function.Supplier;

/**
 * Steps a cursor over every entry. Each chunk has its own tally, so that a turn is verified too.
 */
final class Scan implements ReadPass {
  private static final int CHUNK = 4096;

  private final Generator data;
  private final Direction direction;
  private final Supplier<Digest> newDigest;
  private final List<Tally> expected = new ArrayList<>();

  Scan(Generator data, Direction direction, Supplier<Digest> newDigest) {
    this(data, rank -> true, direction, newDigest);
  }

  Scan(Generator data, LongPredicate present, Direction direction, Supplier<Digest> newDigest) {
    this.data = data;
    this.direction = direction;
    this.newDigest = newDigest;
    long chunkSize = Math.max(CHUNK, data.entries() / ReadChunks.MOST_IN_A_PASS);
    long count = 0;
    Entry entry = new Entry(data);
    Digest digest = newDigest.get();
    for (long step = 0; step < data.entries(); step++) {
      long rank = direction.rankAt(step, data.entries());
      if (present.test(rank)) {
        if (count == chunkSize) {
          expected.add(new Tally(count, digest.value()));
          count = 0;
          digest = newDigest.get();
        }
        if (digest.readsKeys()) {
          digest.add(entry.key(rank));
        }
        digest.add(entry.value(rank));
        count++;
      }
    }
    expected.add(new Tally(count, digest.value()));
  }

  @Override
  public void run(Store store) {
    try (Cursor cursor = store.cursor()) {
      for (int chunk = 0; chunk < expected.size(); chunk++) {
        read(cursor, chunk);
      }
    }
  }

  @Override
  public ReadChunks inChunks(Store store) {
    return new ReadChunks() {
      private Cursor cursor = store.cursor();
      private int chunk;

      @Override
      public long next() {
        if (chunk == expected.size()) {
          cursor.close();
          cursor = store.cursor();
          chunk = 0;
        }
        return read(cursor, chunk++);
      }

      @Override
      public void close() {
        cursor.close();
      }
    };
  }

  /**
   * Reads and counts up to {@code limit} values. A loop that only stepped would favour a cursor
   * that loads values lazily or ends early.
   */
  static Tally walk(
      Cursor cursor, boolean fromStart, Direction direction, Digest digest, long limit) {
    boolean readsKeys = digest.readsKeys();
    long count = 0;
    for (boolean more = fromStart ? direction.start(cursor) : direction.step(cursor);
        more;
        more = ++count < limit && direction.step(cursor)) {
      if (readsKeys) {
        digest.add(cursor.key());
      }
      digest.add(cursor.value());
    }
    return new Tally(count, digest.value());
  }

  @Override
  public void audit(Store store) {
    new Audit(data).byScan(store, direction);
  }

  /** The last chunk asks for one entry more than it expects, to see that the cursor ends. */
  private long read(Cursor cursor, int chunk) {
    Tally wanted = expected.get(chunk);
    long limit = wanted.count() + (chunk == expected.size() - 1 ? 1 : 0);
    walk(cursor, chunk == 0, direction, newDigest.get(), limit).mustEqual(wanted);
    return wanted.count();
  }
}
