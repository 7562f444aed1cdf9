package dev.kvbench.workload;

import com.google.common.primitives.Longs;
import dev.kvbench.data.AccessOrder;
import dev.kvbench.data.Generator;
import dev.kvbench.data.Keys;
import dev.kvbench.model.Order;
import dev.kvbench.store.Reader;
import dev.kvbench.store.Store;
import java.util.function.Supplier;
import org.agrona.DirectBuffer;

/** Fetches every entry by its key. Each stretch has a tally, so that a sample is verified too. */
final class Lookups implements ReadPass {
  /** The length that a stretch aims at, and the most that a pass has. */
  private static final int STRETCH = 4096;

  private final Generator data;
  private final Supplier<Digest> newDigest;
  private final Tally[] expected;

  Lookups(Generator data, Supplier<Digest> newDigest) {
    this.newDigest = newDigest;
    this.data = data;
    this.expected = new Tally[(int) Longs.constrainToRange(data.entries() / STRETCH, 1, STRETCH)];
    Entry entry = new Entry(data);
    for (int stretch = 0; stretch < expected.length; stretch++) {
      Digest digest = newDigest.get();
      for (long step = startOf(stretch), end = startOf(stretch + 1); step < end; step++) {
        digest.add(entry.value(data.lookupOrder().rankAt(step)));
      }
      expected[stretch] = new Tally(startOf(stretch + 1) - startOf(stretch), digest.value());
    }
  }

  @Override
  public void run(Store store) {
    try (Reader reader = readerOf(store)) {
      for (int stretch = 0; stretch < expected.length; stretch++) {
        read(reader, stretch);
      }
    }
  }

  @Override
  public Stretches inStretches(Store store) {
    return new Stretches() {
      private Reader reader = readerOf(store);
      private int stretch;

      @Override
      public long next() {
        if (stretch == expected.length) {
          reader.close();
          reader = readerOf(store);
          stretch = 0;
        }
        return read(reader, stretch++);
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
   * Handing each result to a Blackhole would time a miss as gladly as a hit, and never read the
   * value. The tally rules out both, and dead code with them.
   */
  static Tally look(Generator data, Reader reader, Digest digest, long from, long to) {
    Keys keys = data.keys();
    AccessOrder order = data.lookupOrder();
    long found = 0;
    for (long step = from; step < to; step++) {
      keys.write(order.rankAt(step), reader.key(keys.size()));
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

  private long read(Reader reader, int stretch) {
    look(data, reader, newDigest.get(), startOf(stretch), startOf(stretch + 1))
        .mustEqual(expected[stretch]);
    return expected[stretch].count();
  }

  private long startOf(int stretch) {
    return data.entries() * stretch / expected.length;
  }
}
