package dev.kvbench.plugins;

import dev.kvbench.store.Store;
import dev.kvbench.store.StoreConfig;
import dev.kvbench.store.StoreProvider;
import dev.kvbench.stores.leveldb.LevelDbProvider;
import dev.kvbench.stores.rocksdb.RocksDbProvider;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.Stream;

/** An LSM store that refuses to be read unless it was reopened with its data in table files. */
public abstract class TableFileSpy extends Wrapper {
  private TableFileSpy(String id, StoreProvider real) {
    super(id, real);
  }

  public static final class RocksDb extends TableFileSpy {
    public RocksDb() {
      super("rocksdb-spy", new RocksDbProvider());
    }
  }

  public static final class LevelDb extends TableFileSpy {
    public LevelDb() {
      super("leveldb-spy", new LevelDbProvider());
    }
  }

  public static long tableBytes(Path directory) throws IOException {
    try (Stream<Path> files = Files.list(directory)) {
      return files
          .filter(file -> file.toString().matches(".*\\.(sst|ldb)"))
          .mapToLong(file -> file.toFile().length())
          .sum();
    }
  }

  @Override
  Store wrap(Store store, Path directory, StoreConfig config) {
    AtomicBoolean written = new AtomicBoolean();
    Store watched =
        changing(
            Store.class,
            store,
            "writer|appender",
            open -> {
              written.set(true);
              return open.call();
            });
    return changing(
        Store.class,
        watched,
        "reader|cursor",
        open -> {
          if (tableBytes(directory) < config.entries() * config.valueSize()) {
            throw new IllegalStateException("read before the data was in table files");
          }
          if (written.get()) {
            throw new IllegalStateException("read without reopening");
          }
          return open.call();
        });
  }
}
