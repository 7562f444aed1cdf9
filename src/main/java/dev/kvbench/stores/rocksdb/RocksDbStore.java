package dev.kvbench.stores.rocksdb;

import dev.kvbench.model.Counter;
import dev.kvbench.model.Durability;
import dev.kvbench.store.BatchReader;
import dev.kvbench.store.Cursor;
import dev.kvbench.store.HeapSlot;
import dev.kvbench.store.PrefixCursor;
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
import org.rocksdb.BloomFilter;
import org.rocksdb.Cache;
import org.rocksdb.CompactRangeOptions;
import org.rocksdb.CompactionStyle;
import org.rocksdb.Filter;
import org.rocksdb.FlushOptions;
import org.rocksdb.MutableColumnFamilyOptions;
import org.rocksdb.Options;
import org.rocksdb.ReadOptions;
import org.rocksdb.RocksDB;
import org.rocksdb.RocksDBException;
import org.rocksdb.WriteOptions;

/** An open RocksDB. */
final class RocksDbStore implements Store {
  private static final long POLL_NANOS = 1_000_000;
  private static final String COMPACTION_FAILED = "a RocksDB compaction failed; is the disk full?";

  private final StoreConfig config;
  private final Cache cache;
  private final @Nullable Filter filter;
  private final Options options;
  private final WriteOptions writeOptions;
  private final ReadOptions readOptions = new ReadOptions();

  /** With a prefix extractor, a cursor would otherwise skip the keys of other prefixes. */
  private final ReadOptions scanOptions = new ReadOptions().setTotalOrderSeek(true);

  private final Path directory;
  private final RocksSettings settings;
  private final RocksDB db;

  RocksDbStore(Path directory, StoreConfig config) throws IOException {
    this.config = config;
    this.directory = directory;
    settings = new RocksSettings(config);
    options = settings.load();
    cache = BlockCaches.of(settings.blockCacheBytes());
    filter = settings.bloomBits() == 0 ? null : new BloomFilter((double) settings.bloomBits());
    settings
        .table()
        .ifPresent(
            table ->
                options.setTableFormatConfig(table.setBlockCache(cache).setFilterPolicy(filter)));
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
    return cursorWith(scanOptions);
  }

  @Override
  public BatchReader batchReader() {
    return new RocksBatchReader(db, readOptions, config);
  }

  @Override
  public PrefixCursor prefixCursor() {
    return new RocksPrefixCursor(this::cursorWith);
  }

  @Override
  public Writer writer() {
    return new RocksWriter(
        db, writeOptions, options.manualWalFlush() && config.durability() == Durability.PROCESS);
  }

  @Override
  public Map<Counter, Long> counters() {
    return RocksCounters.ofStore(db);
  }

  @Override
  public Map<Counter, Long> threadCounters() {
    try {
      return RocksCounters.ofThread(db);
    } catch (NoSuchMethodError withoutPerfContext) {
      return Map.of();
    }
  }

  @Override
  public void settle() {
    try (FlushOptions flush = new FlushOptions().setWaitForFlush(true).setAllowWriteStall(true)) {
      db.flush(flush);
      if (options.compactionStyle() != CompactionStyle.LEVEL) {
        awaitUnchangedFiles();
        return;
      }
      // The Java API lacks WaitForCompact.
      while (!options.disableAutoCompactions() && compacting()) {
        if (count("background-errors") > 0) {
          throw new IllegalStateException(COMPACTION_FAILED);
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
      Map<String, String> stated = settings.asStatedIn(file);
      boolean cachesBlocks = file.valueOf("no_block_cache").equals(Optional.of("false"));
      stated.put("block_cache", cachesBlocks ? cacheName() : "none");
      stated.put(
          CACHE_BYTES,
          String.valueOf((cachesBlocks ? count("block-cache-capacity") : 0) + blobCacheBytes()));
      return stated;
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
      // Compaction frees the space of deleted blobs only while it collects garbage.
      if (options.enableBlobFiles()) {
        db.setOptions(
            MutableColumnFamilyOptions.builder()
                .setEnableBlobGarbageCollection(true)
                .setBlobGarbageCollectionAgeCutoff(1)
                .build());
        try (CompactRangeOptions all =
            new CompactRangeOptions()
                .setBottommostLevelCompaction(
                    CompactRangeOptions.BottommostLevelCompaction.kForceOptimized)) {
          db.compactRange(db.getDefaultColumnFamily(), null, null, all);
        }
      } else {
        db.compactRange();
      }
    } catch (RocksDBException e) {
      throw new IllegalStateException(e);
    }
  }

  /** Both counts are 0 if one compaction ends between them and the next has not started yet. */
  private boolean compacting() throws RocksDBException {
    long version = count("current-super-version-number");
    return count("compaction-pending") + count("num-running-compactions") > 0
        || version != count("current-super-version-number");
  }

  /**
   * Universal compaction reports work as pending even when it finds none to do. A pause waits for
   * the jobs that are scheduled, and going on schedules the next.
   */
  private void awaitUnchangedFiles() throws RocksDBException {
    long version;
    do {
      version = count("current-super-version-number");
      db.pauseBackgroundWork();
      db.continueBackgroundWork();
    } while (version != count("current-super-version-number"));
    if (count("background-errors") > 0) {
      throw new IllegalStateException(COMPACTION_FAILED);
    }
  }

  /** The OPTIONS file leaves the cache out. Its id is its class, an @ and an address. */
  private String cacheName() throws RocksDBException {
    return db.getMapProperty("rocksdb.block-cache-entry-stats")
        .getOrDefault("id", "unknown")
        .replaceFirst("@.*", "");
  }

  private long blobCacheBytes() {
    try {
      return count("blob-cache-capacity");
    } catch (RocksDBException hasNone) {
      return 0;
    }
  }

  /** Any other memtable than the skip list gives an iterator a copy, which a refresh keeps. */
  private RocksCursor cursorWith(ReadOptions chosen) {
    return new RocksCursor(
        () -> db.newIterator(chosen),
        options.memTableFactoryName().equals("SkipListFactory"),
        config);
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
}
