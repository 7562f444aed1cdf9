package dev.kvbench.stores.rocksdb;

import dev.kvbench.model.Capability;
import dev.kvbench.model.Durability;
import dev.kvbench.model.StoreFacts;
import dev.kvbench.model.StoreOption;
import dev.kvbench.model.Versions;
import dev.kvbench.store.Store;
import dev.kvbench.store.StoreConfig;
import dev.kvbench.store.StoreProvider;
import java.nio.file.Path;
import org.rocksdb.RocksDB;

/** RocksDB with its defaults, plus the Bloom filter and block cache that its wiki advises. */
public final class RocksDbProvider implements StoreProvider {
  private static final StoreOption BLOOM_BITS =
      StoreOption.number("bloomBits", 10, "Bloom filter bits per key; 0 for no filter.");

  @Override
  public StoreFacts facts() {
    return StoreFacts.of("rocksdb", "RocksDB")
        .library("org.rocksdb:rocksdbjni", Versions.of("rocksdb"))
        .capabilities(
            Capability.ORDERED,
            Capability.REVERSE,
            Capability.DELETE,
            Capability.CONCURRENT_READERS)
        .durabilities(Durability.NONE, Durability.PROCESS, Durability.COMMIT)
        .options(BLOOM_BITS)
        .settings(
            "No compression; the cache budget as a HyperClockCache; reads into reused arrays.",
            "No write-ahead log at durability none.")
        .build();
  }

  @Override
  public String engine() {
    RocksDB.loadLibrary();
    return "RocksDB " + RocksDB.rocksdbVersion();
  }

  @Override
  public long bestBatchSize(StoreConfig config) {
    return config.entriesIn(128 << 10, 0);
  }

  @Override
  public Store open(Path directory, StoreConfig config) {
    RocksDB.loadLibrary();
    return new RocksDbStore(directory, config, config.number(BLOOM_BITS));
  }
}
