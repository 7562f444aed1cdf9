package dev.kvbench.engine.bulk;

import com.google.common.primitives.Longs;
import dev.kvbench.data.AccessOrder;
import dev.kvbench.data.Generator;
import dev.kvbench.data.Keys;
import dev.kvbench.spec.Order;
import dev.kvbench.store.Reader;
import dev.kvbench.store.Store;
import java.util.function.Supplier;
import org.agrona.DirectBuffer;

/**
 * Fetches every entry by its key. Each chunk has its own tally, so that a sample is verified too.
 */
final class Lookups implements ReadPass {
  /** A slow store gets through this many keys in a fraction of a turn. */
  private static final int CHUNK = 1024;

  private final Generator data;
  private final Supplier<Digest> newDigest;
  private final Tally[] expected;

  Lookups(Generator data, Supplier<Digest> newDigest) {
    this.newDigest = newDigest;
    this.data = data;
    this.expected =
        new Tally
            [(int) Longs.constrainToRange(data.entries() / CHUNK, 1, ReadChunks.MOST_IN_A_PASS)];
    Entry entry = new Entry(data);
    for (int chunk = 0; chunk < expected.length; chunk++) {
      Digest digest = newDigest.get();
      for (long step = startOf(chunk), end = startOf(chunk + 1); step < end; step++) {
        digest.add(entry.value(data.lookupOrder().rankAt(step)));
      }
      expected[chunk] = new Tally(startOf(chunk + 1) - startOf(chunk), digest.value());
    }
  }

  @Override
  public void run(Store store) {
    try (Reader reader = readerOf(store)) {
      for (int chunk = 0; chunk < expected.length; chunk++) {
        read(reader, chunk);
      }
    }
  }

  @Override
  public ReadChunks inChunks(Store store) {
    return new ReadChunks() {
      private Reader reader = readerOf(store);
      private int chunk;

      @Override
      public long next() {
        if (chunk == expected.length) {
          reader.close();
          reader = readerOf(store);
          chunk = 0;
        }
        return read(reader, chunk++);
      }

      @Override
      public void close() {
        reader.close();
      }
    };
  }

  @Override
  public void audit(Store store) {
    try (Reader reader = readerOf(store)) {
      new Audit(data).byKey(reader);
    }
  }

  /**
   * A Blackhole would accept a miss as well as a hit, and would not read the value. The tally
   * checks both, and keeps the loop from being dead code.
   */
  static Tally look(Generator data, Reader reader, Digest digest, long from, long to) {
    Keys keys = data.keys();
    AccessOrder order = data.lookupOrder();
    long found = 0;
    for (long step = from; step < to; step++) {
      long rank = order.rankAt(step);
      keys.write(rank, reader.key(keys.sizeOf(rank)));
      DirectBuffer value = reader.get();
      if (value != null) {
        digest.add(value);
        found++;
      }
    }
    return new Tally(found, digest.value());
  }

  private Reader readerOf(Store store) {
    return data.shape().order() == Order.SEQUENTIAL ? store.nearbyReader() : store.reader();
  }

  private long read(Reader reader, int chunk) {
    look(data, reader, newDigest.get(), startOf(chunk), startOf(chunk + 1))
        .mustEqual(expected[chunk]);
    return expected[chunk].count();
  }

  private long startOf(int chunk) {
    return data.entries() * chunk / expected.length;
  }
}
