package dev.kvbench.engine.bulk;

import dev.kvbench.data.AccessOrder;
import dev.kvbench.data.Generator;
import dev.kvbench.data.Keys;
import dev.kvbench.data.Values;
import dev.kvbench.spec.Order;
import dev.kvbench.store.Store;
import dev.kvbench.store.Writer;

/** The puts and commits of one load, which can be made in parts. */
final class Puts implements AutoCloseable {
  private final Generator data;
  private final long batchSize;
  private final Writer writer;
  private long done;

  Puts(Generator data, Store store, long batchSize) {
    this.data = data;
    this.batchSize = batchSize;
    this.writer = data.shape().order() == Order.SEQUENTIAL ? store.appender() : store.writer();
  }

  long done() {
    return done;
  }

  /**
   * Goes on until so many entries are put. Bytes are generated straight into the store's buffers:
   * arrays made beforehand would add a copy and a cache miss per entry, and grow with the entry
   * count.
   */
  void upTo(long count) {
    Keys keys = data.keys();
    Values values = data.values();
    AccessOrder order = data.loadOrder();
    while (done < count) {
      long commitAt = Math.min(data.entries(), (done / batchSize + 1) * batchSize);
      long end = Math.min(count, commitAt);
      for (long step = done; step < end; step++) {
        long rank = order.rankAt(step);
        keys.write(rank, writer.key(keys.sizeOf(rank)));
        values.write(rank, 0, writer.value(values.sizeOf(rank)));
        writer.put();
      }
      done = end;
      if (end == commitAt) {
        writer.commit();
      }
    }
  }

  @Override
  public void close() {
    writer.close();
  }
}
