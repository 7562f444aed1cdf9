package dev.kvbench.contract;

import dev.kvbench.model.Capability;
import dev.kvbench.model.StoreFacts;
import dev.kvbench.store.BatchReader;
import dev.kvbench.store.Cursor;
import dev.kvbench.store.PrefixCursor;
import dev.kvbench.store.Reader;
import dev.kvbench.store.Store;
import java.util.LinkedHashMap;
import java.util.Map;

/** One open handle for each kind of read that a store offers. */
final class StoreReads implements AutoCloseable {
  private final Reader reader;
  private final Reader nearby;
  private final BatchReader batch;
  private final Cursor cursor;
  private final PrefixCursor prefix;

  StoreReads(Store store, StoreFacts facts) {
    reader = store.reader();
    nearby = store.nearbyReader();
    batch = store.batchReader();
    cursor = facts.has(Capability.ORDERED) ? store.cursor() : null;
    prefix = facts.has(Capability.ORDERED) ? store.prefixCursor() : null;
  }

  /** What each returns for a key that is present, in a fresh view, by the name of its method. */
  Map<String, String> of(String key) {
    Map<String, String> values = new LinkedHashMap<>();
    reader.refresh();
    values.put("reader", Stores.get(reader, key));
    nearby.refresh();
    values.put("nearbyReader", Stores.get(nearby, key));
    values.put("batchReader", Stores.getAll(batch, key).get(0));
    if (cursor != null) {
      cursor.refresh();
      values.put("cursor", Stores.walkFrom(cursor, key).get(0).getValue());
      values.put("prefixCursor", Stores.valuesFrom(prefix, key, 1).get(0));
    }
    return values;
  }

  @Override
  public void close() {
    try (nearby;
        batch;
        cursor;
        prefix) {
      reader.close();
    }
  }
}
