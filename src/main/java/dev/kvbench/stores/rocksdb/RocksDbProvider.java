package dev.kvbench.stores.rocksdb;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.ImmutableMap;
import dev.kvbench.model.Capability;
import dev.kvbench.model.Durability;
import dev.kvbench.model.Offer;
import dev.kvbench.model.Packaging;
import dev.kvbench.model.SearchSpace;
import dev.kvbench.model.StoreFacts;
import dev.kvbench.model.StoreOption;
import dev.kvbench.model.Versions;
import dev.kvbench.store.StoreConfig;
import dev.kvbench.store.StoreProvider;
import dev.kvbench.text.Names;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.rocksdb.RocksDB;

/** RocksDB with its defaults, plus the Bloom filter and block cache that its wiki advises. */
public final class RocksDbProvider implements StoreProvider {
  private static final Packaging PACKAGING = Packaging.of("org.rocksdb.RocksDB");
  private static final String VERSION =
      Versions.ofLibrary("rocksdb", "rocksdbjni", PACKAGING.className());

  private static final StoreOption BLOOM_BITS =
      StoreOption.number("bloomBits", 10, "Bloom filter bits per key; 0 for no filter.");
  private static final StoreOption COMPRESSION =
      StoreOption.compression("Compress blocks with LZ4.");

  private static final StoreOption CODEC =
      StoreOption.text(StoreOption.CODEC, "", "Compress blocks with lz4, snappy or zstd.");
  private static final Map<String, String> CODECS =
      ImmutableMap.of("lz4", "kLZ4Compression", "snappy", "kSnappyCompression", "zstd", "kZSTD");
  private static final StoreOption OPTIONS =
      StoreOption.text(
          "optionsString",
          "",
          "RocksDB's own name=value;... over these settings. With table options, the cache is an LRUCache.");

  private static final StoreOption OPTIONS_FILE =
      StoreOption.text(
          "optionsFile",
          "",
          "An OPTIONS file, under optionsString. FILE#NAME picks one of several column families.");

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
        .options(BLOOM_BITS, COMPRESSION, CODEC, OPTIONS, OPTIONS_FILE)
        .options(RocksTuning.options())
        .settings("The cache budget as block cache; reads into reused arrays.")
        .build();
  }

  @Override
  public void check(StoreOption option, String text) {
    RocksDB.loadLibrary();
    if (option.name().equals(OPTIONS_FILE.name())) {
      UsersOptionsFile.read(text);
    } else if (option.name().equals(OPTIONS.name())) {
      OptionsString given = new OptionsString(text);
      OptionsFile.ofTrialOpen(given).ifPresent(given::mustBeInEffect);
    }
  }

  @Override
  public List<String> warnings(StoreOption option, String text) {
    RocksDB.loadLibrary();
    return option.name().equals(OPTIONS_FILE.name())
        ? UsersOptionsFile.read(text).map(UsersOptionsFile::warnings).orElse(List.of())
        : List.of();
  }

  @Override
  public List<String> codecs() {
    return List.copyOf(CODECS.keySet());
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
        .with(BLOOM_BITS, 0)
        .with(CODEC, "lz4", "zstd")
        .with(RocksTuning.BLOCK_SIZE, 16_384)
        .with(RocksTuning.RESTART_INTERVAL, 2)
        .with(RocksTuning.HASH_INDEX, true)
        .with(RocksTuning.MMAP_READS, true)
        .with(RocksTuning.WRITE_BUFFER_MIB, 16)
        .with(RocksTuning.UNIVERSAL, true)
        .statedIn("OPTIONS-*");
  }

  @Override
  public Packaging packaging() {
    return PACKAGING;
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
        compression(config),
        new OptionsString(config.text(OPTIONS)),
        UsersOptionsFile.read(config.text(OPTIONS_FILE)));
  }

  @Override
  public void compact(Path directory, StoreConfig config) {
    try (RocksDbStore store = open(directory, config)) {
      store.compactAll();
    }
  }

  private String compression(StoreConfig config) {
    String codec =
        config.text(CODEC).isEmpty() && config.flag(COMPRESSION) ? "lz4" : config.text(CODEC);
    return codec.isEmpty()
        ? "kNoCompression"
        : requireNonNull(CODECS.get(Names.find("codec", codec, codecs(), Function.identity())));
  }
}
