package dev.kvbench.stores.mapdb;

import dev.kvbench.store.Cursor;
import dev.kvbench.store.HeapSlot;
import dev.kvbench.store.Reader;
import dev.kvbench.store.Store;
import dev.kvbench.store.Writer;
import java.util.Collections;
import java.util.Iterator;
import java.util.Map;
import org.agrona.DirectBuffer;
import org.agrona.MutableDirectBuffer;
import org.jspecify.annotations.Nullable;
import org.mapdb.BTreeMap;
import org.mapdb.DB;

/** An open BTreeMap. */
final class MapDbStore implements Store {
  private final DB db;
  private final BTreeMap<byte[], byte[]> map;
  private final boolean transactional;

  MapDbStore(DB db, BTreeMap<byte[], byte[]> map, boolean transactional) {
    this.db = db;
    this.map = map;
    this.transactional = transactional;
    // A new map is itself a change, which closing would roll back.
    commitIfTransactional();
  }

  @Override
  public Reader reader() {
    return new MapReader();
  }

  @Override
  public Cursor cursor() {
    return new MapCursor();
  }

  @Override
  public Writer writer() {
    return new MapWriter();
  }

  @Override
  public Map<String, String> effectiveSettings() {
    return Map.of(
        "store",
        db.getStore().getClass().getSimpleName(),
        "maxNodeSize",
        String.valueOf(map.getMaxNodeSize()));
  }

  @Override
  public void close() {
    db.close();
  }

  /** Without transactions a change is visible at once, and {@code commit()} would only sync. */
  private void commitIfTransactional() {
    if (transactional) {
      db.commit();
    }
  }

  private final class MapReader implements Reader {
    private final HeapSlot key = new HeapSlot();
    private final HeapSlot value = new HeapSlot();

    @Override
    public MutableDirectBuffer key(int length) {
      return key.reuse(length);
    }

    @Override
    public @Nullable DirectBuffer get() {
      byte[] found = map.get(key.array());
      return found == null ? null : value.show(found);
    }
  }

  private final class MapCursor implements Cursor {
    private final HeapSlot target = new HeapSlot();
    private final HeapSlot key = new HeapSlot();
    private final HeapSlot value = new HeapSlot();
    private Iterator<Map.Entry<byte[], byte[]>> walk = Collections.emptyIterator();

    @Override
    public boolean first() {
      walk = map.entryIterator();
      return next();
    }

    @Override
    public boolean next() {
      if (!walk.hasNext()) {
        return false;
      }
      Map.Entry<byte[], byte[]> entry = walk.next();
      key.show(entry.getKey());
      value.show(entry.getValue());
      return true;
    }

    @Override
    public boolean last() {
      walk = map.descendingEntryIterator();
      return next();
    }

    @Override
    public boolean previous() {
      return next();
    }

    @Override
    public MutableDirectBuffer target(int length) {
      return target.reuse(length);
    }

    @Override
    public boolean seek() {
      walk = map.entryIterator(target.array(), true, null, false);
      return next();
    }

    @Override
    public void refresh() {
      // Each walk reads the live tree.
    }

    @Override
    public DirectBuffer key() {
      return key.buffer();
    }

    @Override
    public DirectBuffer value() {
      return value.buffer();
    }
  }

  private final class MapWriter implements Writer {
    private final HeapSlot key = new HeapSlot();
    private final HeapSlot value = new HeapSlot();

    @Override
    public MutableDirectBuffer key(int length) {
      return key.reuse(length);
    }

    @Override
    public MutableDirectBuffer value(int length) {
      return value.reuse(length);
    }

    @Override
    public void put() {
      map.put(key.array(), value.array());
    }

    @Override
    public void delete() {
      map.remove(key.array());
    }

    @Override
    public void commit() {
      commitIfTransactional();
    }
  }
}
