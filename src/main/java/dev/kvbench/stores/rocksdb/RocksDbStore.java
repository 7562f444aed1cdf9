package dev.kvbench.stores.rocksdb;

import dev.kvbench.model.Durability;
import dev.kvbench.store.Cursor;
import dev.kvbench.store.DirectSlot;
import dev.kvbench.store.HeapSlot;
import dev.kvbench.store.Reader;
import dev.kvbench.store.Store;
import dev.kvbench.store.StoreConfig;
import dev.kvbench.store.Writer;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.locks.LockSupport;
import org.agrona.DirectBuffer;
import org.agrona.MutableDirectBuffer;
import org.jspecify.annotations.Nullable;
import org.rocksdb.BlockBasedTableConfig;
import org.rocksdb.BloomFilter;
import org.rocksdb.Cache;
import org.rocksdb.Filter;
import org.rocksdb.FlushOptions;
import org.rocksdb.HyperClockCache;
import org.rocksdb.Options;
import org.rocksdb.ReadOptions;
import org.rocksdb.RocksDB;
import org.rocksdb.RocksDBException;
import org.rocksdb.RocksIterator;
import org.rocksdb.WriteBatch;
import org.rocksdb.WriteOptions;

/** An open RocksDB. */
final class RocksDbStore implements Store {
  private static final long POLL_NANOS = 1_000_000;

  private final StoreConfig config;
  private final Cache cache;
  private final @Nullable Filter filter;
  private final Options options;
  private final WriteOptions writeOptions;
  private final ReadOptions readOptions = new ReadOptions();

  /** With a prefix extractor, a cursor would otherwise skip the keys of other prefixes. */
  private final ReadOptions scanOptions = new ReadOptions().setTotalOrderSeek(true);

  private final Path directory;
  private final OptionsString users;
  private final RocksDB db;

  RocksDbStore(
      Path directory, StoreConfig config, long bloomBits, boolean compress, OptionsString users) {
    this.config = config;
    this.directory = directory;
    this.users = users;
    // 0 and -1 leave the entry size and the sharding to RocksDB.
    cache = new HyperClockCache(config.cacheBytes(), 0, -1, false);
    filter = bloomBits == 0 ? null : new BloomFilter((double) bloomBits);
    options =
        users.over(
            compress ? "kLZ4Compression" : "kNoCompression",
            "block_cache="
                + config.cacheBytes()
                + (bloomBits == 0 ? "" : ";filter_policy=bloomfilter:" + bloomBits));
    if (!users.setsTable()) {
      options.setTableFormatConfig(
          new BlockBasedTableConfig().setBlockCache(cache).setFilterPolicy(filter));
    }
    writeOptions =
        new WriteOptions()
            .setDisableWAL(config.durability() == Durability.NONE)
            .setSync(config.durability() == Durability.COMMIT);
    try {
      db = RocksDB.open(options, directory.toString());
    } catch (RocksDBException e) {
      throw new IllegalStateException(e);
    }
  }

  @Override
  public Reader reader() {
    return new RocksReader();
  }

  @Override
  public Cursor cursor() {
    return new RocksCursor();
  }

  @Override
  public Writer writer() {
    return new RocksWriter();
  }

  @Override
  public void settle() {
    try (FlushOptions flush = new FlushOptions().setWaitForFlush(true).setAllowWriteStall(true)) {
      db.flush(flush);
      // The Java API lacks WaitForCompact.
      while (!options.disableAutoCompactions()
          && count("compaction-pending") + count("num-running-compactions") > 0) {
        if (count("background-errors") > 0) {
          throw new IllegalStateException("a RocksDB compaction failed; is the disk full?");
        }
        LockSupport.parkNanos(POLL_NANOS);
      }
    } catch (RocksDBException e) {
      throw new IllegalStateException(e);
    }
  }

  /** Refuses an option of the user's that RocksDB has ignored. */
  @Override
  public Map<String, String> effectiveSettings() {
    try {
      OptionsFile file = new OptionsFile(directory);
      users.mustBeInEffect(file);
      Map<String, String> settings = file.mainOptionsAnd(users.names());
      settings.put(
          "block_cache",
          file.valueOf("no_block_cache").equals(Optional.of("false")) ? cacheName() : "none");
      return settings;
    } catch (IOException | RocksDBException e) {
      throw new IllegalStateException(e);
    }
  }

  @Override
  public void close() {
    try (cache;
        filter;
        options;
        writeOptions;
        readOptions;
        scanOptions) {
      db.closeE();
    } catch (RocksDBException e) {
      throw new IllegalStateException(e);
    }
  }

  void compactAll() {
    try {
      db.compactRange();
    } catch (RocksDBException e) {
      throw new IllegalStateException(e);
    }
  }

  /** The OPTIONS file leaves the cache out. Its id is its class, an @ and an address. */
  private String cacheName() throws RocksDBException {
    return db.getMapProperty("rocksdb.block-cache-entry-stats")
        .getOrDefault("id", "unknown")
        .replaceFirst("@.*", "");
  }

  private long count(String property) throws RocksDBException {
    return db.getLongProperty("rocksdb." + property);
  }

  private final class RocksReader implements Reader {
    private final HeapSlot key = new HeapSlot();
    private final ReadBuffer value = new ReadBuffer(config.valueSize());

    @Override
    public MutableDirectBuffer key(int length) {
      return key.reuse(length);
    }

    @Override
    public @Nullable DirectBuffer get() {
      try {
        int length = db.get(readOptions, key.array(), value.array());
        if (length == RocksDB.NOT_FOUND) {
          return null;
        }
        return value.grewFor(length) ? get() : value.show(length);
      } catch (RocksDBException e) {
        throw new IllegalStateException(e);
      }
    }
  }

  private final class RocksCursor implements Cursor {
    private final RocksIterator iterator = db.newIterator(scanOptions);
    private final HeapSlot target = new HeapSlot();
    private final ReadBuffer key = new ReadBuffer(config.keySize());
    private final ReadBuffer value = new ReadBuffer(config.valueSize());

    @Override
    public boolean first() {
      iterator.seekToFirst();
      return arrived();
    }

    @Override
    public boolean next() {
      iterator.next();
      return arrived();
    }

    @Override
    public boolean last() {
      iterator.seekToLast();
      return arrived();
    }

    @Override
    public boolean previous() {
      iterator.prev();
      return arrived();
    }

    @Override
    public MutableDirectBuffer target(int length) {
      return target.reuse(length);
    }

    @Override
    public boolean seek() {
      iterator.seek(target.array());
      return arrived();
    }

    @Override
    public void refresh() {
      try {
        iterator.refresh();
      } catch (RocksDBException e) {
        throw new IllegalStateException(e);
      }
    }

    @Override
    public DirectBuffer key() {
      int length = iterator.key(key.array());
      return key.grewFor(length) ? key() : key.show(length);
    }

    @Override
    public DirectBuffer value() {
      int length = iterator.value(value.array());
      return value.grewFor(length) ? value() : value.show(length);
    }

    @Override
    public void close() {
      iterator.close();
    }

    private boolean arrived() {
      if (iterator.isValid()) {
        return true;
      }
      try {
        iterator.status();
        return false;
      } catch (RocksDBException e) {
        throw new IllegalStateException(e);
      }
    }
  }

  private final class RocksWriter implements Writer {
    private final WriteBatch batch = new WriteBatch();
    private final DirectSlot key = new DirectSlot();
    private final DirectSlot value = new DirectSlot();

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
      try {
        batch.put(key.byteBuffer().rewind(), value.byteBuffer().rewind());
      } catch (RocksDBException e) {
        throw new IllegalStateException(e);
      }
    }

    @Override
    public void delete() {
      try {
        batch.delete(key.byteBuffer().rewind());
      } catch (RocksDBException e) {
        throw new IllegalStateException(e);
      }
    }

    @Override
    public void commit() {
      try {
        db.write(writeOptions, batch);
        batch.clear();
      } catch (RocksDBException e) {
        throw new IllegalStateException(e);
      }
    }

    @Override
    public void close() {
      batch.close();
    }
  }
}
