package dev.kvbench.stores.rocksdb;

import dev.kvbench.model.BadInputException;
import dev.kvbench.model.Capability;
import dev.kvbench.model.Durability;
import dev.kvbench.model.Offer;
import dev.kvbench.model.StoreFacts;
import dev.kvbench.model.StoreOption;
import dev.kvbench.model.Versions;
import dev.kvbench.store.StoreConfig;
import dev.kvbench.store.StoreProvider;
import java.io.IOException;
import java.nio.file.Path;
import org.rocksdb.Options;
import org.rocksdb.RocksDB;

/** RocksDB with its defaults, plus the Bloom filter and block cache that its wiki advises. */
public final class RocksDbProvider implements StoreProvider {
  private static final String VERSION =
      Versions.ofLibrary("rocksdb", "rocksdbjni", "org.rocksdb.RocksDB");

  private static final StoreOption BLOOM_BITS =
      StoreOption.number("bloomBits", 10, "Bloom filter bits per key; 0 for no filter.");
  private static final StoreOption COMPRESSION =
      StoreOption.compression("Compress blocks with LZ4.");

  private static final StoreOption OPTIONS =
      StoreOption.text(
          "optionsString",
          "",
          "RocksDB's own name=value;... over these settings. With table options, the cache is an LRUCache.");

  @Override
  public StoreFacts facts() {
    return StoreFacts.of("rocksdb", "RocksDB")
        .library("org.rocksdb:rocksdbjni", VERSION)
        .capabilities(
            Capability.ORDERED,
            Capability.REVERSE,
            Capability.DELETE,
            Capability.COMPACT,
            Capability.CONCURRENT_READERS,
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
        .options(BLOOM_BITS, COMPRESSION, OPTIONS)
        .settings("The cache budget as block cache; reads into reused arrays.")
        .build();
  }

  @Override
  public void check(StoreOption option, String text) {
    RocksDB.loadLibrary();
    OptionsString given = new OptionsString(text);
    try (Options options = given.over("kNoCompression", "block_size=4096")) {
      OptionsFile.ofTrialOpen(options).ifPresent(given::mustBeInEffect);
    } catch (IOException e) {
      throw new BadInputException(
          "cannot try RocksDB's options in java.io.tmpdir",
          e,
          "choose another with -Djava.io.tmpdir=DIR");
    }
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
  public RocksDbStore open(Path directory, StoreConfig config) {
    RocksDB.loadLibrary();
    return new RocksDbStore(
        directory,
        config,
        config.number(BLOOM_BITS),
        config.flag(COMPRESSION),
        new OptionsString(config.text(OPTIONS)));
  }

  @Override
  public void compact(Path directory, StoreConfig config) {
    try (RocksDbStore store = open(directory, config)) {
      store.compactAll();
    }
  }
}
