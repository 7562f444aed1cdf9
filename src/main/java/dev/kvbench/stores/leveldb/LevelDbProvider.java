package dev.kvbench.stores.leveldb;

import com.google.common.primitives.Ints;
import com.google.common.reflect.Reflection;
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
import dev.kvbench.stores.DriveFlush;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.fusesource.leveldbjni.JniDBFactory;
import org.iq80.leveldb.CompressionType;
import org.iq80.leveldb.DB;
import org.iq80.leveldb.Options;
import org.iq80.leveldb.WriteOptions;

/** leveldbjni through its public API. */
public final class LevelDbProvider implements StoreProvider {
  private static final Packaging PACKAGING = Packaging.of("org.fusesource.leveldbjni.JniDBFactory");
  private static final String VERSION =
      Versions.ofLibrary("leveldbjni", "leveldbjni-all", PACKAGING.className());

  private static final int WRITE_BUFFER_BYTES = 64 << 20;
  private static final StoreOption READ_COMPACTIONS =
      StoreOption.flag(
          "readCompactions",
          false,
          "Let reads of a store that is not written to set off compactions. Most then fall in the untimed check.");
  private static final StoreOption BLOCK_SIZE =
      StoreOption.number("blockSize", 4096, "Bytes in a block of a table.");
  private static final StoreOption RESTART_INTERVAL =
      StoreOption.number(
          "restartInterval",
          16,
          "Keys between two that a block holds whole (blockRestartInterval).");
  private static final StoreOption COMPRESSION =
      StoreOption.compression("Compress blocks with Snappy.");

  @Override
  public StoreFacts facts() {
    return DriveFlush.withPlainSync(
        StoreFacts.of("leveldb", "LevelDB")
            .revision(2)
            .library("org.fusesource.leveldbjni:leveldbjni-all", VERSION)
            .capabilities(
                Capability.ORDERED,
                Capability.REVERSE,
                Capability.DELETE,
                Capability.COMPACT,
                Capability.CONCURRENT_READERS,
                Capability.CONCURRENT_WRITERS,
                Capability.ATOMIC_BATCHES)
            .durability(Durability.PROCESS, "log, not synced")
            .durability(Durability.COMMIT, "WriteOptions.sync")
            .offers(Offer.STRUCTURE, "LSM tree")
            .offers(Offer.TRANSACTIONS, "Atomic batches and snapshots")
            .offers(Offer.MULTI_PROCESS, "No")
            .offers(Offer.HOT_BACKUP, "None built in; a snapshot can be scanned")
            .offers(Offer.REPLICATION, "None")
            .offers(Offer.MONITORING, "Properties and a log")
            .offers(Offer.LICENCE, "BSD-3-Clause")
            .offers(
                Offer.STATUS,
                "Dormant; the last release, 1.8, is from 2013 and holds the LevelDB of that time")
            .options(COMPRESSION, READ_COMPACTIONS, BLOCK_SIZE, RESTART_INTERVAL)
            .settings(
                "A 64 MiB write buffer, like RocksDB's; the cache budget as block cache.",
                "Compactions are suspended while it is only read, so reads see the tables that the load left, as RocksDB's do.",
                "The binding offers no Bloom filter, and copies out the key and value at every step.",
                "The binding moves the native iterator three times for each step backwards.")
            .build());
  }

  @Override
  public void load() {
    Reflection.initialize(JniDBFactory.class);
  }

  @Override
  public String engine() {
    return "LevelDB (the binding does not tell its version)";
  }

  /** Smaller blocks are not tried, since their larger index lies outside the cache budget. */
  @Override
  public SearchSpace searchSpace() {
    return SearchSpace.NONE
        .with(BLOCK_SIZE, 16_384)
        .with(RESTART_INTERVAL, 2)
        .with(COMPRESSION, true);
  }

  @Override
  public Packaging packaging() {
    return PACKAGING;
  }

  @Override
  public Optional<Database> databaseAt(Path path) throws IOException {
    return LevelDatabase.at(path);
  }

  @Override
  public long bestBatchSize(StoreConfig config) {
    return config.entriesIn(128 << 10, 0);
  }

  @Override
  public LevelDbStore open(Path directory, StoreConfig config) throws IOException {
    DB db = openDb(directory, config);
    return new LevelDbStore(
        db, writeOptions(config), new ReadCompactions(db, config.flag(READ_COMPACTIONS)));
  }

  @Override
  public List<Store> openInstances(Path directory, StoreConfig config, int count)
      throws IOException {
    List<DB> all = new ArrayList<>();
    for (int place = 0; place < count; place++) {
      all.add(
          openDb(
              Files.createDirectories(directory.resolve(String.valueOf(place))),
              config.shareOf(count)));
    }
    ReadCompactions compactions = new ReadCompactions(all.get(0), config.flag(READ_COMPACTIONS));
    return all.stream()
        .<Store>map(db -> new LevelDbStore(db, writeOptions(config), compactions))
        .toList();
  }

  private static WriteOptions writeOptions(StoreConfig config) {
    return new WriteOptions().sync(config.durability() == Durability.COMMIT);
  }

  private static DB openDb(Path directory, StoreConfig config) throws IOException {
    Options options =
        new Options()
            .createIfMissing(true)
            .compressionType(
                config.flag(COMPRESSION) ? CompressionType.SNAPPY : CompressionType.NONE)
            .writeBufferSize(WRITE_BUFFER_BYTES)
            .blockSize(Ints.saturatedCast(config.number(BLOCK_SIZE)))
            .blockRestartInterval(Ints.saturatedCast(Math.max(1, config.number(RESTART_INTERVAL))))
            .cacheSize(config.cacheBytes());
    return JniDBFactory.factory.open(directory.toFile(), options);
  }

  @Override
  public void compact(Path directory, StoreConfig config) throws IOException {
    try (LevelDbStore store = open(directory, config)) {
      store.compactAll();
    }
  }
}
