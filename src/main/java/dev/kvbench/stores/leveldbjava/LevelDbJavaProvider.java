package dev.kvbench.stores.leveldbjava;

import com.google.common.primitives.Ints;
import dev.kvbench.model.Capability;
import dev.kvbench.model.Caveat;
import dev.kvbench.model.Durability;
import dev.kvbench.model.Offer;
import dev.kvbench.model.Packaging;
import dev.kvbench.model.SearchSpace;
import dev.kvbench.model.StoreFacts;
import dev.kvbench.model.StoreOption;
import dev.kvbench.model.Trait;
import dev.kvbench.model.Versions;
import dev.kvbench.store.StoreConfig;
import dev.kvbench.store.StoreProvider;
import dev.kvbench.stores.DriveFlush;
import java.io.IOException;
import java.nio.file.Path;
import org.iq80.leveldb.CompressionType;
import org.iq80.leveldb.Options;
import org.iq80.leveldb.WriteOptions;
import org.iq80.leveldb.impl.DbImpl;

/** The port of LevelDB to Java. */
public final class LevelDbJavaProvider implements StoreProvider {
  private static final Packaging PACKAGING = Packaging.of("org.iq80.leveldb.impl.DbImpl");
  private static final String VERSION =
      Versions.ofLibrary("leveldb-java", "leveldb", PACKAGING.className());

  private static final StoreOption WRITE_BUFFER =
      StoreOption.number(
          "writeBuffer", 4 << 20, "Bytes in the write buffer, which is on the heap.");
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
      StoreOption.compression("Compress blocks with the Java port of Snappy.");

  @Override
  public StoreFacts facts() {
    return DriveFlush.withPlainSync(
        StoreFacts.of("leveldb-java", "LevelDB (Java port)")
            .revision(3)
            .library("org.iq80.leveldb:leveldb", VERSION)
            .capabilities(
                Capability.ORDERED,
                Capability.DELETE,
                Capability.COMPACT,
                Capability.CONCURRENT_READERS,
                Capability.CONCURRENT_WRITERS,
                Capability.ATOMIC_BATCHES)
            .durability(Durability.PROCESS, "mapped log, not synced")
            .durability(
                Durability.COMMIT,
                "WriteOptions.sync, which misses the start of a commit that crosses into the next MiB of the log",
                Caveat.LOSES_COMMITS)
            .traits(Trait.PURE_JAVA)
            .offers(Offer.STRUCTURE, "LSM tree")
            .offers(Offer.TRANSACTIONS, "Atomic batches; compactions do not respect its snapshots")
            .offers(Offer.MULTI_PROCESS, "No")
            .offers(Offer.HOT_BACKUP, "None")
            .offers(Offer.REPLICATION, "None")
            .offers(Offer.MONITORING, "None")
            .offers(Offer.LICENCE, "Apache-2.0")
            .offers(Offer.STATUS, "Dormant; the last release, 0.12, is from 2019")
            .options(COMPRESSION, READ_COMPACTIONS, BLOCK_SIZE, RESTART_INTERVAL, WRITE_BUFFER)
            .settings(
                "Its default write buffer of 4 MiB, which is on the heap.",
                "It has no block cache and no Bloom filter. It maps its tables, copies each block that it reads, and does not check the block's checksum.",
                "Compactions are suspended while it is only read, so reads see the tables that the load left, as RocksDB's do.",
                "It has no reverse iterator. Compaction is compactRange on each level in turn.")
            .build());
  }

  @Override
  public SearchSpace searchSpace() {
    return SearchSpace.NONE
        .with(BLOCK_SIZE, 1_024, 16_384)
        .with(RESTART_INTERVAL, 2)
        .with(COMPRESSION, true);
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
  public LevelDbJavaStore open(Path directory, StoreConfig config) throws IOException {
    Options options =
        new Options()
            .createIfMissing(true)
            .compressionType(
                config.flag(COMPRESSION) ? CompressionType.SNAPPY : CompressionType.NONE)
            .writeBufferSize(Ints.saturatedCast(config.number(WRITE_BUFFER)))
            .blockSize(Ints.saturatedCast(config.number(BLOCK_SIZE)))
            .blockRestartInterval(Ints.saturatedCast(Math.max(1, config.number(RESTART_INTERVAL))));
    return new LevelDbJavaStore(
        new DbImpl(options, directory.toFile()),
        options,
        new WriteOptions().sync(config.durability() == Durability.COMMIT),
        config.flag(READ_COMPACTIONS));
  }

  @Override
  public void compact(Path directory, StoreConfig config) throws IOException {
    try (LevelDbJavaStore store = open(directory, config)) {
      store.compactAll();
    }
  }
}
