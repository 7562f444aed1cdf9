package dev.kvbench.plugins;

import dev.kvbench.model.Capability;
import dev.kvbench.model.Durability;
import dev.kvbench.model.StoreFacts;
import dev.kvbench.store.BatchReader;
import dev.kvbench.store.PrefixCursor;
import dev.kvbench.store.Store;
import dev.kvbench.store.StoreConfig;
import dev.kvbench.store.Writer;
import dev.kvbench.stores.mvstore.MvStoreProvider;
import dev.kvbench.stores.rocksdb.RocksDbProvider;
import java.nio.file.Path;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.atomic.AtomicBoolean;

/**
 * Real stores with one fault or limit each, in what several writers, batches and prefixes use. A
 * fault in reading spares the first handle, which is the audit's, so that the timed check meets it.
 */
public final class ServiceStores {

  private ServiceStores() {}

  /** The first change of its second writer is lost to that of its first. */
  public static final class LosesAConcurrentWrite extends Wrapper {
    public LosesAConcurrentWrite() {
      super("loses-a-concurrent-write", new MvStoreProvider());
    }

    @Override
    Store wrap(Store store, Path directory, StoreConfig config) {
      CyclicBarrier both = new CyclicBarrier(2);
      return !config.serving()
          ? store
          : changing(
              Store.class,
              store,
              "writer",
              writer ->
                  changing(
                      Writer.class,
                      writer.call(),
                      "put|delete",
                      atCall(1, change -> both.await() == 0 ? null : change.call())));
    }
  }

  /** Like a plug-in of the first release, it claims nothing about writers, and takes only one. */
  public static final class OneOpenWriter extends Wrapper {
    public OneOpenWriter() {
      super("one-open-writer", new MvStoreProvider());
    }

    @Override
    public StoreFacts facts() {
      return StoreFacts.of("one-open-writer", "One open writer")
          .capabilities(Capability.CONCURRENT_READERS)
          .durability(Durability.PROCESS, "as MVStore")
          .build();
    }

    @Override
    Store wrap(Store store, Path directory, StoreConfig config) {
      AtomicBoolean open = new AtomicBoolean();
      return changing(
          Store.class,
          store,
          "writer",
          writer -> {
            if (open.getAndSet(true)) {
              throw new IllegalStateException("a second writer was opened");
            }
            return changing(
                Writer.class,
                writer.call(),
                "close",
                close -> {
                  open.set(false);
                  return close.call();
                });
          });
    }
  }

  /** One of its batches answers a key with the value of the key before. */
  public static final class MixesUpABatch extends Wrapper {
    public MixesUpABatch() {
      super("mixes-up-a-batch", new RocksDbProvider());
    }

    @Override
    Store wrap(Store store, Path directory, StoreConfig config) {
      return changing(
          Store.class,
          store,
          "batchReader",
          atCall(
              2,
              open -> {
                BatchReader reader = (BatchReader) open.call();
                return changing(
                    BatchReader.class, reader, "value", atCall(2, value -> reader.value(0)));
              }));
    }
  }

  /** It takes the prefix to be two bytes long. */
  public static final class OverrunsAPrefix extends Wrapper {
    public OverrunsAPrefix() {
      super("overruns-a-prefix", new MvStoreProvider());
    }

    @Override
    Store wrap(Store store, Path directory, StoreConfig config) {
      return changing(
          Store.class,
          store,
          "prefixCursor",
          atCall(
              2,
              open -> {
                PrefixCursor cursor = (PrefixCursor) open.call();
                return changing(PrefixCursor.class, cursor, "seek", seek -> cursor.seek(2));
              }));
    }
  }

  public static final class CutsAPrefixShort extends Wrapper {
    public CutsAPrefixShort() {
      super("cuts-a-prefix-short", new MvStoreProvider());
    }

    @Override
    Store wrap(Store store, Path directory, StoreConfig config) {
      return changing(
          Store.class,
          store,
          "prefixCursor",
          atCall(
              2,
              open -> changing(PrefixCursor.class, open.call(), "next", atCall(3, next -> false))));
    }
  }
}
