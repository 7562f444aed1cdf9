package dev.kvbench.stores.mvstore;

import static java.util.Objects.requireNonNull;

import dev.kvbench.store.Cursor;
import dev.kvbench.store.HeapSlot;
import dev.kvbench.store.Reader;
import dev.kvbench.store.Store;
import dev.kvbench.store.Writer;
import java.util.HashMap;
import java.util.Map;
import org.agrona.DirectBuffer;
import org.agrona.MutableDirectBuffer;
import org.h2.mvstore.MVMap;
import org.h2.mvstore.MVStore;
import org.jspecify.annotations.Nullable;

/** An open MVStore. Readers pin their version, so that its chunks are not reused under them. */
final class MvStoreStore implements Store {
  private final MVStore store;
  private final MVMap<byte[], byte[]> map;
  private final boolean syncCommits;

  MvStoreStore(MVStore store, MVMap<byte[], byte[]> map, boolean syncCommits) {
    this.store = store;
    this.map = map;
    this.syncCommits = syncCommits;
  }

  @Override
  public Reader reader() {
    return new MvReader();
  }

  @Override
  public Cursor cursor() {
    return new MvCursor();
  }

  @Override
  public Writer writer() {
    return new MvWriter();
  }

  @Override
  public Map<String, String> effectiveSettings() {
    Map<String, String> settings = new HashMap<>(MvStoreVersion.versionsToKeep(store));
    settings.put("retentionTime", String.valueOf(store.getRetentionTime()));
    settings.put("autoCommitDelay", String.valueOf(store.getAutoCommitDelay()));
    settings.put("keysPerPage", String.valueOf(store.getKeysPerPage()));
    return settings;
  }

  @Override
  public void close() {
    store.close();
  }

  private final class MvReader implements Reader {
    private final HeapSlot key = new HeapSlot();
    private final HeapSlot value = new HeapSlot();
    private MVStore.TxCounter version = store.registerVersionUsage();

    @Override
    public MutableDirectBuffer key(int length) {
      return key.reuse(length);
    }

    @Override
    public @Nullable DirectBuffer get() {
      byte[] found = map.get(key.array());
      return found == null ? null : value.show(found);
    }

    @Override
    public void refresh() {
      store.deregisterVersionUsage(version);
      version = store.registerVersionUsage();
    }

    @Override
    public void close() {
      store.deregisterVersionUsage(version);
    }
  }

  private final class MvCursor implements Cursor {
    private MVStore.TxCounter version = store.registerVersionUsage();
    private final HeapSlot target = new HeapSlot();
    private final HeapSlot key = new HeapSlot();
    private final HeapSlot value = new HeapSlot();
    private org.h2.mvstore.@Nullable Cursor<byte[], byte[]> walk;

    @Override
    public boolean first() {
      walk = map.cursor(null);
      return next();
    }

    @Override
    public boolean next() {
      if (walk == null || !walk.hasNext()) {
        return false;
      }
      walk.next();
      return true;
    }

    @Override
    public boolean last() {
      walk = map.cursor(null, null, true);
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
      walk = map.cursor(target.array());
      return next();
    }

    @Override
    public void refresh() {
      store.deregisterVersionUsage(version);
      version = store.registerVersionUsage();
    }

    @Override
    public DirectBuffer key() {
      return key.show(requireNonNull(walk).getKey());
    }

    @Override
    public DirectBuffer value() {
      return value.show(requireNonNull(walk).getValue());
    }

    @Override
    public void close() {
      store.deregisterVersionUsage(version);
    }
  }

  /** The map keeps the arrays it is given, so each entry gets new ones. */
  private final class MvWriter implements Writer {
    private final HeapSlot key = new HeapSlot();
    private final HeapSlot value = new HeapSlot();

    @Override
    public MutableDirectBuffer key(int length) {
      return key.fresh(length);
    }

    @Override
    public MutableDirectBuffer value(int length) {
      return value.fresh(length);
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
      store.commit();
      if (syncCommits) {
        store.sync();
      }
    }
  }
}
