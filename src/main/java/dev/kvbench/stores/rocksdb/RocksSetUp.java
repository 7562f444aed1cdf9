package dev.kvbench.stores.rocksdb;

import dev.kvbench.model.Durability;
import dev.kvbench.store.StoreConfig;
import java.io.IOException;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import org.rocksdb.BloomFilter;
import org.rocksdb.Cache;
import org.rocksdb.Filter;
import org.rocksdb.Options;
import org.rocksdb.ReadOptions;
import org.rocksdb.WriteBufferManager;
import org.rocksdb.WriteOptions;

/**
 * RocksDB's native options and its cache. All instances that are opened with one share its memory.
 */
final class RocksSetUp implements AutoCloseable {
  final StoreConfig config;
  final RocksSettings settings;
  final Options options;
  final WriteOptions writeOptions;
  final ReadOptions readOptions = new ReadOptions();

  /** With a prefix extractor, a cursor would otherwise skip the keys of other prefixes. */
  final ReadOptions scanOptions = new ReadOptions().setTotalOrderSeek(true);

  private final Cache cache;
  private final @Nullable Filter filter;
  private final @Nullable WriteBufferManager manager;

  /** Where several {@code instances} share it, one manager limits their write buffers. */
  RocksSetUp(StoreConfig config, int instances) throws IOException {
    this.config = config;
    settings = new RocksSettings(config, instances);
    options = settings.load();
    cache = BlockCaches.of(settings.blockCacheBytes());
    filter = settings.bloomBits() == 0 ? null : new BloomFilter((double) settings.bloomBits());
    settings
        .table()
        .ifPresent(
            table ->
                options.setTableFormatConfig(table.setBlockCache(cache).setFilterPolicy(filter)));
    manager = instances == 1 ? null : new WriteBufferManager(settings.sharedBufferBytes(), cache);
    if (manager != null) {
      options.setWriteBufferManager(manager);
    }
    writeOptions =
        new WriteOptions()
            .setDisableWAL(config.durability() == Durability.NONE)
            .setSync(config.durability() == Durability.COMMIT);
  }

  /** Whether the block cache counts the write buffers as its own entries. */
  boolean chargesBuffers() {
    return manager != null && !settings.hasUsersTable();
  }

  /** The part of the budget that the write buffers have beside the caches. */
  long unchargedBufferBytes() {
    return manager == null || chargesBuffers() ? 0 : settings.sharedBufferBytes();
  }

  /** What no OPTIONS file has, as a Java program would write it. */
  Map<String, String> inJava() {
    Map<String, String> calls = new TreeMap<>();
    if (!settings.hasUsersTable()) {
      calls.put("cache", BlockCaches.inJava(cache, settings.blockCacheBytes()));
    }
    if (manager != null) {
      calls.put(
          "write_buffer_manager",
          "new WriteBufferManager(" + settings.sharedBufferBytes() + "L, cache)");
    }
    return calls;
  }

  @Override
  public void close() {
    try (cache;
        filter;
        manager;
        options;
        writeOptions;
        readOptions) {
      scanOptions.close();
    }
  }
}
