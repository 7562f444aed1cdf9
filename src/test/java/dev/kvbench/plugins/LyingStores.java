package dev.kvbench.plugins;

import dev.kvbench.model.Durability;
import dev.kvbench.stats.Change;
import dev.kvbench.store.Reader;
import dev.kvbench.store.Store;
import dev.kvbench.store.StoreConfig;
import dev.kvbench.store.Writer;
import dev.kvbench.stores.leveldb.LevelDbProvider;
import dev.kvbench.stores.mvstore.MvStoreProvider;
import java.io.IOException;
import java.nio.file.Path;
import java.util.concurrent.CountDownLatch;

/** Real stores that do not keep their word on durability. */
public final class LyingStores {
  private LyingStores() {}

  /** Under traffic, a commit returns while its batch is still in memory. */
  public static final class AcknowledgesFirst extends Wrapper {
    public AcknowledgesFirst() {
      super("acknowledges-first", new LevelDbProvider());
    }

    @Override
    Store wrap(Store store, Path directory, StoreConfig config) {
      return !config.serving()
          ? store
          : changing(
              Store.class,
              store,
              "writer",
              writer -> changing(Writer.class, writer.call(), "commit", commit -> null));
    }
  }

  /** No kill shows this one: the kernel has everything. */
  public static final class NeverSyncs extends Wrapper {
    public NeverSyncs() {
      super("never-syncs", new MvStoreProvider());
    }

    @Override
    public Store open(Path directory, StoreConfig config) throws IOException {
      return super.open(
          directory,
          new StoreConfig(
              config.entries(),
              config.keySize(),
              config.valueSize(),
              config.largestValue(),
              config.uniformSizes(),
              config.serving(),
              config.randomBeyondMemory(),
              Durability.PROCESS,
              config.cacheBytes(),
              config.heapCacheBytes(),
              config.threads(),
              config.options()));
    }

    @Override
    Store wrap(Store store, Path directory, StoreConfig config) {
      return store;
    }
  }

  public static final class DoesNotRecover extends Wrapper {
    public DoesNotRecover() {
      super("does-not-recover", new MvStoreProvider());
    }

    @Override
    public Store recover(Path directory, StoreConfig config) throws IOException {
      throw new IOException("<b>torn</b> header");
    }

    @Override
    Store wrap(Store store, Path directory, StoreConfig config) {
      return store;
    }
  }

  public static final class SticksAfterAKill extends Wrapper {
    public SticksAfterAKill() {
      super("sticks-after-a-kill", new MvStoreProvider());
    }

    @Override
    public Store recover(Path directory, StoreConfig config) throws IOException {
      Change forever =
          get -> {
            new CountDownLatch(1).await();
            return null;
          };
      return changing(
          Store.class,
          open(directory, config),
          "reader",
          reader -> changing(Reader.class, reader.call(), "get", atCall(50, forever)));
    }

    @Override
    Store wrap(Store store, Path directory, StoreConfig config) {
      return store;
    }
  }

  /** Its writer gives up by itself, which is no kill. */
  public static final class StopsWriting extends Wrapper {
    public StopsWriting() {
      super("stops-writing", new MvStoreProvider());
    }

    @Override
    Store wrap(Store store, Path directory, StoreConfig config) {
      Change givesUp =
          commit -> {
            throw new IllegalStateException("gave up");
          };
      return changing(
          Store.class,
          store,
          "writer",
          writer -> changing(Writer.class, writer.call(), "commit", atCall(2, givesUp)));
    }
  }
}
