package dev.kvbench.stores.rocksdb;

import dev.kvbench.model.Counter;
import dev.kvbench.model.Durability;
import dev.kvbench.model.MemoryUse;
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
import org.rocksdb.ColumnFamilyHandle;
import org.rocksdb.CompactRangeOptions;
import org.rocksdb.CompactionStyle;
import org.rocksdb.FlushOptions;
import org.rocksdb.MutableColumnFamilyOptions;
import org.rocksdb.Options;
import org.rocksdb.ReadOptions;
import org.rocksdb.RocksDB;
import org.rocksdb.RocksDBException;

/** An open RocksDB, or one of its column families. */
final class RocksDbStore implements Store {
  private static final long POLL_NANOS = 1_000_000;
  private static final String COMPACTION_FAILED = "a RocksDB compaction failed; is the disk full?";

  /**
   * Of what instances share, one counts and closes each thing. The first counts what a thread did.
   */
  record Role(boolean first, boolean ownsDatabase, boolean ownsSetUp, boolean alone) {
    static final Role ALONE = new Role(true, true, true, true);
  }

  private final Path directory;
  private final RocksSetUp setUp;
  private final StoreConfig config;
  private final Options options;
  private final ReadOptions readOptions;
  private final RocksDB db;
  private final ColumnFamilyHandle family;
  private final Role role;

  RocksDbStore(Path directory, RocksSetUp setUp, RocksDB db, ColumnFamilyHandle family, Role role) {
    this.directory = directory;
    this.setUp = setUp;
    this.config = setUp.config;
    this.options = setUp.options;
    this.readOptions = setUp.readOptions;
    this.db = db;
    this.family = family;
    this.role = role;
  }

  @Override
  public Reader reader() {
    return new RocksReader();
  }

  @Override
  public Cursor cursor() {
    return cursorWith(setUp.scanOptions);
  }

  @Override
  public BatchReader batchReader() {
    return new RocksBatchReader(db, family, readOptions, config);
  }

  @Override
  public PrefixCursor prefixCursor() {
    return new RocksPrefixCursor(this::cursorWith);
  }

  @Override
  public Writer writer() {
    return new RocksWriter(
        db,
        family,
        setUp.writeOptions,
        options.manualWalFlush() && config.durability() == Durability.PROCESS);
  }

  @Override
  public Map<Counter, Long> counters() {
    return RocksCounters.ofStore(db, family, role.ownsDatabase);
  }

  @Override
  public Map<Counter, Long> threadCounters() {
    try {
      return role.first ? RocksCounters.ofThread(db) : Map.of();
    } catch (NoSuchMethodError withoutPerfContext) {
      return Map.of();
    }
  }

  @Override
  public Map<MemoryUse, Long> memory() {
    try {
      long buffers = count("size-all-mem-tables");
      long caches =
          role.ownsSetUp ? countIfAny("block-cache-usage") + countIfAny("blob-cache-usage") : 0;
      // Only the sum over the instances is then the cache's own part.
      return Map.of(
          MemoryUse.CACHES,
          caches - (setUp.chargesBuffers() ? buffers : 0),
          MemoryUse.WRITE_BUFFERS,
          buffers,
          MemoryUse.INDEXES,
          count("estimate-table-readers-mem"));
    } catch (RocksDBException e) {
      throw new IllegalStateException(e);
    }
  }

  @Override
  public void settle() {
    try (FlushOptions flush = new FlushOptions().setWaitForFlush(true).setAllowWriteStall(true)) {
      db.flush(flush, family);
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
    if (!role.ownsSetUp) {
      return Map.of();
    }
    try {
      OptionsFile file = new OptionsFile(directory);
      Map<String, String> stated = setUp.settings.asStatedIn(file);
      stated.putAll(setUp.inJava());
      if (!role.alone) {
        stated.put(
            INSTANCES,
            (config.flag(RocksSettings.COLUMN_FAMILIES) ? "column families" : "databases")
                + (config.flag(RocksSettings.SHARED_MEMORY)
                    ? " that share one cache and WriteBufferManager"
                    : " that share no memory"));
      }
      boolean cachesBlocks = file.valueOf("no_block_cache").equals(Optional.of("false"));
      stated.put("block_cache", cachesBlocks ? cacheName() : "none");
      stated.put(
          CACHE_BYTES,
          String.valueOf(
              (cachesBlocks ? count("block-cache-capacity") : 0)
                  + countIfAny("blob-cache-capacity")
                  + setUp.unchargedBufferBytes()));
      return stated;
    } catch (IOException | RocksDBException e) {
      throw new IllegalStateException(e);
    }
  }

  @Override
  public void close() {
    try {
      if (role.ownsDatabase) {
        db.closeE();
      }
    } catch (RocksDBException e) {
      throw new IllegalStateException(e);
    } finally {
      if (role.ownsSetUp) {
        setUp.close();
      }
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
          db.compactRange(family, null, null, all);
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

  private long countIfAny(String property) {
    try {
      return count(property);
    } catch (RocksDBException hasNone) {
      return 0;
    }
  }

  /** Any other memtable than the skip list gives an iterator a copy, which a refresh keeps. */
  private RocksCursor cursorWith(ReadOptions chosen) {
    return new RocksCursor(
        () -> db.newIterator(family, chosen),
        options.memTableFactoryName().equals("SkipListFactory"),
        config);
  }

  private long count(String property) throws RocksDBException {
    return db.getLongProperty(family, "rocksdb." + property);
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
        int length = db.get(family, readOptions, key.array(), value.array());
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
