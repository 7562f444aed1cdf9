package dev.kvbench.plugins;

import dev.kvbench.store.Cursor;
import dev.kvbench.store.Reader;
import dev.kvbench.store.Store;
import dev.kvbench.store.StoreConfig;
import dev.kvbench.store.Writer;
import dev.kvbench.stores.mvstore.MvStoreProvider;
import dev.kvbench.stores.xodus.XodusProvider;
import java.lang.management.ManagementFactory;
import java.nio.file.Path;
import java.util.concurrent.atomic.AtomicReference;
import org.agrona.DirectBuffer;
import org.agrona.concurrent.UnsafeBuffer;

/** Real stores with one trouble each, of the kinds that only traffic can show. */
public final class TroubledStores {

  public static final long BURN_NANOS = 1_500_000_000;

  private TroubledStores() {}

  /** Its first commit starts a thread that burns CPU, and settling waits for that. */
  public static final class BurnsAThread extends Wrapper {
    public BurnsAThread() {
      super("burns-a-thread", new MvStoreProvider());
    }

    @Override
    Store wrap(Store store, Path directory, StoreConfig config) {
      Thread burner =
          new Thread(
              () -> {
                while (ManagementFactory.getThreadMXBean().getCurrentThreadCpuTime() < BURN_NANOS) {
                  Thread.onSpinWait();
                }
              });
      Store burning =
          changingWriter(
              store,
              "commit",
              atCall(
                  1,
                  commit -> {
                    burner.start();
                    return commit.call();
                  }));
      return changing(
          Store.class,
          burning,
          "settle",
          settle -> {
            burner.join();
            return settle.call();
          });
    }
  }

  /** Its readers and cursors keep their first snapshot. */
  public static final class NeverRefreshes extends Wrapper {
    public NeverRefreshes() {
      super("never-refreshes", new XodusProvider());
    }

    @Override
    Store wrap(Store store, Path directory, StoreConfig config) {
      Store readers =
          changing(
              Store.class,
              store,
              "reader",
              reader -> changing(Reader.class, reader.call(), "refresh", refresh -> null));
      return changing(
          Store.class,
          readers,
          "cursor",
          cursor -> changing(Cursor.class, cursor.call(), "refresh", refresh -> null));
    }
  }

  /** Under traffic, it drops its first put. */
  public static final class LosesAnUpdate extends Wrapper {
    public LosesAnUpdate() {
      super("loses-an-update", new MvStoreProvider());
    }

    @Override
    Store wrap(Store store, Path directory, StoreConfig config) {
      return config.serving() ? changingWriter(store, "put", atCall(1, put -> null)) : store;
    }
  }

  public static final class IgnoresDeletes extends Wrapper {
    public IgnoresDeletes() {
      super("ignores-deletes", new MvStoreProvider());
    }

    @Override
    Store wrap(Store store, Path directory, StoreConfig config) {
      return changingWriter(store, "delete", delete -> null);
    }
  }

  /** One deleted entry is back after a restart, as when a compaction drops a tombstone early. */
  public static final class ForgetsADelete extends Wrapper {
    public ForgetsADelete() {
      super("forgets-a-delete", new MvStoreProvider());
    }

    @Override
    Store wrap(Store store, Path directory, StoreConfig config) {
      return changing(
          Store.class,
          store,
          "writer",
          open -> {
            Writer writer = (Writer) open.call();
            AtomicReference<DirectBuffer> first = new AtomicReference<>();
            Writer watched =
                changing(
                    Writer.class,
                    writer,
                    "key",
                    key -> {
                      DirectBuffer buffer = (DirectBuffer) key.call();
                      first.compareAndSet(null, new UnsafeBuffer(buffer.byteArray()));
                      return buffer;
                    });
            return changing(
                Writer.class,
                watched,
                "close",
                close -> {
                  if (config.serving()) {
                    writer.key(config.keySize()).putBytes(0, first.get(), 0, config.keySize());
                    writer.value(config.valueSize());
                    writer.put();
                    writer.commit();
                  }
                  return close.call();
                });
          });
    }
  }

  private static Store changingWriter(Store store, String method, Wrapper.Change change) {
    return Wrapper.changing(
        Store.class,
        store,
        "writer",
        writer -> Wrapper.changing(Writer.class, writer.call(), method, change));
  }
}
