package dev.kvbench.stores.mapdb;

import dev.kvbench.model.BadInputException;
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
import dev.kvbench.store.Store;
import dev.kvbench.store.StoreConfig;
import dev.kvbench.store.StoreProvider;
import dev.kvbench.stores.DriveFlush;
import java.nio.file.Path;
import org.mapdb.DB;
import org.mapdb.DBMaker;
import org.mapdb.Serializer;
import org.mapdb.serializer.SerializerCompressionWrapper;

/** A BTreeMap of byte arrays in a memory-mapped file. */
public final class MapDbProvider implements StoreProvider {
  private static final Packaging PACKAGING = Packaging.of("org.mapdb.DB");
  private static final String VERSION = Versions.ofLibrary("mapdb", "mapdb", PACKAGING.className());

  /** In a leaf, values scan far faster; but each get and put handles all the values of its leaf. */
  private static final StoreOption INLINE_UP_TO =
      StoreOption.number(
          "inlineUpTo",
          128,
          "Values above this many bytes get records of their own, outside the leaves.");

  private static final StoreOption NODE_SIZE =
      StoreOption.number(
          "nodeSize", 32, "The most keys in a node; smaller ones scan slower and look up faster.");

  /** With the default of 1 MiB, a commit makes one msync for each MiB of the file. */
  private static final long SYNCED_PIECE_BYTES = 256 << 20;

  private static final StoreOption COMPRESSION =
      StoreOption.compression("Compress values with LZF, a leaf or a record at a time.");

  @Override
  public StoreFacts facts() {
    return DriveFlush.withPlainSync(
        StoreFacts.of("mapdb", "MapDB")
            .revision(3)
            .library("org.mapdb:mapdb", VERSION)
            .capabilities(
                Capability.ORDERED,
                Capability.REVERSE,
                Capability.DELETE,
                Capability.COMPACT,
                Capability.CONCURRENT_READERS,
                Capability.CONCURRENT_WRITERS,
                Capability.ATOMIC_BATCHES)
            .durability(Durability.NONE, "no transactions", Caveat.OS_CRASH_CORRUPTS)
            .durability(
                Durability.PROCESS,
                "transactionEnable with fileSyncDisable, which still syncs the log",
                Caveat.OS_CRASH_CORRUPTS)
            .durability(Durability.COMMIT, "transactionEnable", Caveat.LOSES_COMMITS)
            .caveat(Durability.COMMIT, Caveat.OS_CRASH_CORRUPTS)
            .traits(Trait.PURE_JAVA)
            .offers(Offer.STRUCTURE, "B-linked tree over a record store")
            .offers(Offer.TRANSACTIONS, "Optional; one for the whole store")
            .offers(Offer.MULTI_PROCESS, "Not while one writes")
            .offers(Offer.HOT_BACKUP, "None built in")
            .offers(Offer.REPLICATION, "None")
            .offers(Offer.MONITORING, "None built in")
            .offers(Offer.LICENCE, "Apache-2.0")
            .offers(Offer.STATUS, "Seldom released; 3.1.0 is from 2024")
            .options(INLINE_UP_TO, NODE_SIZE, COMPRESSION)
            .settings(
                "A BTreeMap in a memory-mapped file, with cleanerHackEnable.",
                "At durability commit the file is mapped in pieces of 256 MiB, since a commit syncs each piece.")
            .build());
  }

  @Override
  public SearchSpace searchSpace() {
    return SearchSpace.NONE
        .with(NODE_SIZE, 8, 16, 64)
        .with(INLINE_UP_TO, 0, 4096)
        .with(COMPRESSION, true);
  }

  @Override
  public Packaging packaging() {
    return PACKAGING;
  }

  @Override
  public long bestBatchSize(StoreConfig config) {
    // Only a transaction has anything to commit, and it holds its changes on the heap.
    return config.durability() == Durability.NONE
        ? Long.MAX_VALUE
        : config.entriesIn(config.heapCacheBytes(), 128);
  }

  @Override
  public Store open(Path directory, StoreConfig config) {
    int nodeSize = nodeSize(config);
    DBMaker.Maker maker =
        switch (config.durability()) {
          case NONE -> file(directory);
          case PROCESS -> file(directory).transactionEnable().fileSyncDisable();
          case COMMIT -> file(directory).transactionEnable().allocateIncrement(SYNCED_PIECE_BYTES);
        };
    DB db = maker.make();
    DB.TreeMapMaker<byte[], byte[]> tree =
        db.treeMap(
            "entries",
            Serializer.BYTE_ARRAY,
            config.flag(COMPRESSION)
                ? new SerializerCompressionWrapper<>(Serializer.BYTE_ARRAY)
                : Serializer.BYTE_ARRAY);
    tree.maxNodeSize(nodeSize);
    if (config.valueSize() > config.number(INLINE_UP_TO)) {
      tree.valuesOutsideNodesEnable();
    }
    return new MapDbStore(db, tree.createOrOpen(), config.durability() != Durability.NONE);
  }

  /** Opens the file without transactions: with them, {@code compact} does nothing. */
  @Override
  public void compact(Path directory, StoreConfig config) {
    try (DB db = file(directory).make()) {
      db.getStore().compact();
    }
  }

  private static int nodeSize(StoreConfig config) {
    long size = config.number(NODE_SIZE);
    if (size < 4 || size > 1024) {
      throw new BadInputException("nodeSize cannot be " + size + "; give 4 to 1024");
    }
    return (int) size;
  }

  private static DBMaker.Maker file(Path directory) {
    return DBMaker.fileDB(directory.resolve("map.db").toFile())
        .fileMmapEnable()
        .fileMmapPreclearDisable()
        .cleanerHackEnable();
  }
}
