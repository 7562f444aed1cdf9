package dev.kvbench.workload;

import dev.kvbench.data.AccessOrder;
import dev.kvbench.data.Generator;
import dev.kvbench.data.Keys;
import dev.kvbench.store.Reader;
import dev.kvbench.store.Store;
import org.agrona.DirectBuffer;

/** Fetches every entry by its key. */
final class Lookups implements ReadPass {
  private final Generator data;
  private final Tally expected;

  Lookups(Generator data) {
    Entry entry = new Entry(data);
    Digest digest = new Digest.Touch();
    for (long step = 0; step < data.entries(); step++) {
      digest.add(entry.value(data.lookupOrder().rankAt(step)));
    }
    this.data = data;
    this.expected = new Tally(data.entries(), digest.value());
  }

  /**
   * Handing each result to a Blackhole would time a miss as gladly as a hit, and never read the
   * value. The tally rules out both, and dead code with them.
   */
  @Override
  public void run(Store store) {
    Keys keys = data.keys();
    AccessOrder order = data.lookupOrder();
    long entries = data.entries();
    Digest digest = new Digest.Touch();
    long found = 0;
    try (Reader reader = store.reader()) {
      for (long step = 0; step < entries; step++) {
        keys.write(order.rankAt(step), reader.key(keys.size()));
        DirectBuffer value = reader.get();
        if (value != null) {
          digest.add(value);
          found++;
        }
      }
    }
    new Tally(found, digest.value()).mustEqual(expected);
  }

  @Override
  public void audit(Store store) {
    new Audit(data).byKey(store);
  }
}
