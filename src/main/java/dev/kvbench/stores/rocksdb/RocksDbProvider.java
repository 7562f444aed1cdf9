package dev.kvbench.stores.rocksdb;

import dev.kvbench.model.Capability;
import dev.kvbench.model.Database;
import dev.kvbench.model.Durability;
import dev.kvbench.model.Offer;
import dev.kvbench.model.Packaging;
import dev.kvbench.model.SearchSpace;
import dev.kvbench.model.StoreFacts;
import dev.kvbench.model.StoreOption;
import dev.kvbench.model.Versions;
import dev.kvbench.store.Store;
import dev.kvbench.store.StoreConfig;
import dev.kvbench.store.StoreProvider;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.rocksdb.RocksDB;

/** RocksDB with its defaults, plus the Bloom filter and block cache that its wiki advises. */
public final class RocksDbProvider implements StoreProvider {
  private static final Packaging PACKAGING = Packaging.of("org.rocksdb.RocksDB");
  private static final String VERSION =
      Versions.ofLibrary("rocksdb", "rocksdbjni", PACKAGING.className());

  @Override
  public StoreFacts facts() {
    return StoreFacts.of("rocksdb", "RocksDB")
        .revision(3)
        .library("org.rocksdb:rocksdbjni", VERSION)
        .capabilities(
            Capability.ORDERED,
            Capability.REVERSE,
            Capability.DELETE,
            Capability.COMPACT,
            Capability.CONCURRENT_READERS,
            Capability.CONCURRENT_WRITERS,
            Capability.MULTI_GET,
            Capability.DELETE_RANGE,
            Capability.ATOMIC_BATCHES)
        .durability(Durability.NONE, "no write-ahead log")
        .durability(Durability.PROCESS, "log, not synced")
        .durability(Durability.COMMIT, "WriteOptions.setSync")
        .offers(Offer.STRUCTURE, "LSM tree")
        .offers(Offer.TRANSACTIONS, "Atomic batches, snapshots, optimistic or locking transactions")
        .offers(Offer.MULTI_PROCESS, "One writes; others may open it read-only or as secondaries")
        .offers(Offer.HOT_BACKUP, "Checkpoints and BackupEngine")
        .offers(Offer.REPLICATION, "None built in; its log can be tailed")
        .offers(Offer.MONITORING, "Statistics, properties and event listeners")
        .offers(Offer.LICENCE, "Apache-2.0 or GPL-2.0")
        .offers(Offer.STATUS, "Maintained; 11.8.1 is from 2026")
        .options(RocksSettings.all())
        .settings(
            "The cache budget as block cache; reads into reused arrays.",
            "Large values go to blob files, whose cache then takes most of that budget.")
        .build();
  }

  @Override
  public void check(StoreOption option, String text) {
    RocksDB.loadLibrary();
    if (option.name().equals(RocksSettings.OPTIONS_FILE.name())) {
      UsersOptionsFile.read(text);
    } else if (option.name().equals(RocksSettings.OPTIONS.name())) {
      OptionsString given = new OptionsString(text);
      OptionsFile.ofTrialOpen(given.options()).ifPresent(given::mustBeInEffect);
    }
  }

  @Override
  public List<String> warnings(StoreOption option, String text) {
    RocksDB.loadLibrary();
    return option.name().equals(RocksSettings.OPTIONS_FILE.name())
        ? UsersOptionsFile.read(text).map(UsersOptionsFile::warnings).orElse(List.of())
        : List.of();
  }

  @Override
  public List<String> codecs() {
    return List.copyOf(RocksSettings.CODECS.keySet());
  }

  @Override
  public String engine() {
    RocksDB.loadLibrary();
    return "RocksDB " + RocksDB.rocksdbVersion();
  }

  /** Smaller blocks are not tried, since their larger index lies outside the cache budget. */
  @Override
  public SearchSpace searchSpace() {
    return SearchSpace.NONE
        .with(RocksSettings.BLOOM_BITS, 0)
        .with(RocksSettings.CODEC, "lz4", "zstd")
        .with(RocksSettings.BLOCK_SIZE, 16_384)
        .with(RocksSettings.RESTART_INTERVAL, 2)
        .with(RocksSettings.HASH_INDEX, true)
        .with(RocksSettings.MMAP_READS, true)
        .with(RocksSettings.WRITE_BUFFER_MIB, 16)
        .with(RocksSettings.UNIVERSAL, true)
        .with(RocksSettings.BLOBS_FROM, 0, 1_000)
        .statedIn("OPTIONS-*");
  }

  @Override
  public SearchSpace memorySearchSpace() {
    return SearchSpace.NONE
        .with(RocksSettings.WRITE_BUFFER_MIB, 4)
        .with(RocksSettings.BLOCK_SIZE, 16_384)
        .statedIn("OPTIONS-*");
  }

  @Override
  public Packaging packaging() {
    return PACKAGING;
  }

  @Override
  public Optional<Database> databaseAt(Path path) throws IOException {
    return RocksDatabase.at(path);
  }

  @Override
  public long bestBatchSize(StoreConfig config) {
    return config.entriesIn(128 << 10, 0);
  }

  @Override
  public RocksDbStore open(Path directory, StoreConfig config) throws IOException {
    RocksDB.loadLibrary();
    return RocksInstances.one(directory, config);
  }

  @Override
  public List<Store> openInstances(Path directory, StoreConfig config, int count)
      throws IOException {
    RocksDB.loadLibrary();
    return RocksInstances.several(directory, config, count);
  }

  @Override
  public void compact(Path directory, StoreConfig config) throws IOException {
    try (RocksDbStore store = open(directory, config)) {
      store.compactAll();
    }
  }
}
