package dev.kvbench.plugins;

import dev.kvbench.store.BatchReader;
import dev.kvbench.store.PrefixCursor;
import dev.kvbench.store.Reader;
import dev.kvbench.store.Store;
import dev.kvbench.store.StoreConfig;
import dev.kvbench.store.Writer;
import dev.kvbench.stores.mvstore.InMemory;
import dev.kvbench.stores.mvstore.MvStoreProvider;
import dev.kvbench.stores.xodus.XodusProvider;
import java.nio.file.Path;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicBoolean;
import org.agrona.DirectBuffer;
import org.agrona.concurrent.UnsafeBuffer;

/** Real stores with a fault that shows neither in a value's ends nor after a reopening. */
public final class DeceivingStores {
  private DeceivingStores() {}

  /** A reader takes a fresh view only after a commit of its own thread. */
  public static final class SeesOnlyItsOwnThread extends Wrapper {
    public SeesOnlyItsOwnThread() {
      super("sees-only-its-own-thread", new XodusProvider());
    }

    @Override
    Store wrap(Store store, Path directory, StoreConfig config) {
      ThreadLocal<AtomicBoolean> committed = ThreadLocal.withInitial(AtomicBoolean::new);
      Store writers =
          changing(
              Store.class,
              store,
              "writer",
              writer ->
                  changing(
                      Writer.class,
                      writer.call(),
                      "commit",
                      commit -> {
                        committed.get().set(true);
                        return commit.call();
                      }));
      return changing(
          Store.class,
          writers,
          "reader",
          reader ->
              changing(
                  Reader.class,
                  reader.call(),
                  "refresh",
                  refresh -> committed.get().getAndSet(false) ? refresh.call() : null));
    }
  }

  public static final class ZeroesBatches extends Wrapper {
    public ZeroesBatches() {
      super("zeroes-batches", new MvStoreProvider());
    }

    @Override
    Store wrap(Store store, Path directory, StoreConfig config) {
      return changing(
          Store.class,
          store,
          "batchReader",
          open -> changing(BatchReader.class, open.call(), "value", DeceivingStores::zeroed));
    }
  }

  public static final class ZeroesPrefixScans extends Wrapper {
    public ZeroesPrefixScans() {
      super("zeroes-prefix-scans", new MvStoreProvider());
    }

    @Override
    Store wrap(Store store, Path directory, StoreConfig config) {
      return changing(
          Store.class,
          store,
          "prefixCursor",
          open -> changing(PrefixCursor.class, open.call(), "value", DeceivingStores::zeroed));
    }
  }

  /** It keeps one store for each folder in a static map, and has no files. */
  public static final class KeepsItsDataElsewhere extends Wrapper {
    private static final Map<Path, Store> OPEN = new ConcurrentHashMap<>();

    public KeepsItsDataElsewhere() {
      super("keeps-its-data-elsewhere", new MvStoreProvider());
    }

    @Override
    public Store open(Path directory, StoreConfig config) {
      return wrap(OPEN.computeIfAbsent(directory, folder -> InMemory.open()), directory, config);
    }

    @Override
    Store wrap(Store store, Path directory, StoreConfig config) {
      return changing(Store.class, store, "close", close -> null);
    }
  }

  /** The value with zeros in place of all but its first and last 8 bytes. */
  private static DirectBuffer zeroed(Callable<Object> read) throws Exception {
    DirectBuffer value = (DirectBuffer) read.call();
    if (value == null || value.capacity() <= 2 * Long.BYTES) {
      return value;
    }
    UnsafeBuffer copy = new UnsafeBuffer(new byte[value.capacity()]);
    copy.putBytes(0, value, 0, value.capacity());
    copy.setMemory(Long.BYTES, value.capacity() - 2 * Long.BYTES, (byte) 0);
    return copy;
  }
}
