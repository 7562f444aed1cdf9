package dev.kvbench.stores.lmdb;

import static java.util.stream.Collectors.joining;

import com.google.common.collect.ImmutableSortedMap;
import dev.kvbench.model.Capability;
import dev.kvbench.model.Caveat;
import dev.kvbench.model.Durability;
import dev.kvbench.model.Offer;
import dev.kvbench.model.SearchSpace;
import dev.kvbench.model.StoreFacts;
import dev.kvbench.model.StoreOption;
import dev.kvbench.store.StoreConfig;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Map;
import java.util.function.Consumer;

/** How every binding sets LMDB up. */
public final class Lmdb {
  public static final int FILE_MODE = 0664;

  /** Dirty pages live in the map or spill to it, so a load needs only one transaction. */
  public static final long BEST_BATCH_SIZE = Long.MAX_VALUE;

  private static final StoreOption SYNC =
      StoreOption.flag("sync", false, "Sync the data at each commit (no MDB_NOSYNC).");
  private static final StoreOption META_SYNC =
      StoreOption.flag("metaSync", false, "With sync, sync the meta page too (no MDB_NOMETASYNC).");
  private static final StoreOption WRITE_MAP =
      StoreOption.flag(
          "writeMap",
          true,
          "Write through the memory map (MDB_WRITEMAP). At durability commit, only if set.");

  private static final StoreOption MAP_ASYNC =
      StoreOption.flag(
          "mapAsync", false, "With sync and writeMap, only start the sync (MDB_MAPASYNC).");

  /** The other options decide what a commit promises. */
  public static final SearchSpace SEARCH_SPACE = SearchSpace.NONE.with(WRITE_MAP, false);

  // As in lmdb.h.
  private static final int MDB_NOSYNC = 0x10000;
  private static final int MDB_NOMETASYNC = 0x40000;
  private static final int MDB_WRITEMAP = 0x80000;
  private static final int MDB_MAPASYNC = 0x100000;
  private static final int MDB_NOTLS = 0x200000;
  private static final int MDB_NORDAHEAD = 0x800000;

  private static final int DEFAULT_READER_SLOTS = 126;

  private Lmdb() {}

  public static StoreFacts.Builder facts(String id, String binding, String bindingLicence) {
    return StoreFacts.of(id, "LMDB (" + binding + ")")
        .family("LMDB")
        .capabilities(
            Capability.ORDERED,
            Capability.REVERSE,
            Capability.DELETE,
            Capability.COMPACT,
            Capability.CONCURRENT_READERS,
            Capability.WRITER_PER_THREAD,
            Capability.ATOMIC_BATCHES)
        .durability(
            Durability.PROCESS,
            "MDB_NOSYNC, by default with MDB_WRITEMAP",
            Caveat.OS_CRASH_CORRUPTS)
        .durability(Durability.COMMIT, "LMDB's default, without MDB_WRITEMAP")
        .offers(Offer.STRUCTURE, "Copy-on-write B+ tree, memory-mapped")
        .offers(Offer.TRANSACTIONS, "ACID; one writer, snapshot readers")
        .offers(Offer.MULTI_PROCESS, "Yes, reading and writing")
        .offers(Offer.HOT_BACKUP, "mdb_env_copy")
        .offers(Offer.REPLICATION, "None")
        .offers(Offer.MONITORING, "Page and reader statistics")
        .offers(Offer.LICENCE, "OpenLDAP 2.8; binding " + bindingLicence)
        .maxKeySize(511)
        .options(SYNC, META_SYNC, WRITE_MAP, MAP_ASYNC)
        .settings(
            "Reads in place from the memory map: with mdb_get, or through a reused cursor for sequential keys.",
            "A sequential load uses MDB_APPEND.",
            "Read-ahead is off for random reads of data larger than memory (MDB_NORDAHEAD).",
            "Compaction is a copy with MDB_CP_COMPACT.");
  }

  /** The flags for {@code mdb_env_open}. */
  public static int envFlags(StoreConfig config) {
    boolean durable = config.durability() == Durability.COMMIT;
    // Random updates that are synced at every commit go faster without it.
    boolean writeMap =
        config.flag(WRITE_MAP) && (!durable || config.options().containsKey(WRITE_MAP.name()));
    // MDB_NOTLS lets one thread hold a reader and a cursor at once.
    return MDB_NOTLS
        | (config.randomBeyondMemory() ? MDB_NORDAHEAD : 0)
        | (durable || config.flag(SYNC) ? 0 : MDB_NOSYNC)
        | (durable || config.flag(META_SYNC) ? 0 : MDB_NOMETASYNC)
        | (writeMap ? MDB_WRITEMAP : 0)
        | (!durable && config.flag(MAP_ASYNC) ? MDB_MAPASYNC : 0);
  }

  /**
   * Room for pages a quarter full and a copy of each and, under traffic, for the pages that cannot
   * be reused while a reader waits for a core. The file is sparse, so room is free.
   */
  public static long mapSize(StoreConfig config) {
    long mebibytes = config.entries() * (config.entrySize() + 32L) * 8 / (1 << 20) + 64;
    return (mebibytes + (config.serving() ? 4096 : 0)) << 20;
  }

  /** Each thread may hold a reader and a cursor, and each of those takes a slot. */
  public static int readerSlots(StoreConfig config) {
    return Math.max(DEFAULT_READER_SLOTS, 2 * config.threads());
  }

  /** The settings of an open environment, from what {@code mdb_env_get_flags} and its info say. */
  public static Map<String, String> effectiveSettings(int flags, long readerSlots) {
    String names =
        ImmutableSortedMap.of(
                "MDB_NOSYNC",
                MDB_NOSYNC,
                "MDB_NOMETASYNC",
                MDB_NOMETASYNC,
                "MDB_WRITEMAP",
                MDB_WRITEMAP,
                "MDB_MAPASYNC",
                MDB_MAPASYNC,
                "MDB_NOTLS",
                MDB_NOTLS,
                "MDB_NORDAHEAD",
                MDB_NORDAHEAD)
            .entrySet()
            .stream()
            .filter(flag -> (flags & flag.getValue()) != 0)
            .map(Map.Entry::getKey)
            .collect(joining(" "));
    return Map.of("flags", names, "maxReaders", String.valueOf(readerSlots));
  }

  /** Compacts: {@code copyInto} must close the environment once it has written its copy. */
  public static void replaceByCopy(Path directory, Consumer<Path> copyInto) throws IOException {
    Path copy = Files.createDirectory(directory.resolve("compacted"));
    copyInto.accept(copy);
    Files.move(
        copy.resolve("data.mdb"),
        directory.resolve("data.mdb"),
        StandardCopyOption.REPLACE_EXISTING);
    Files.delete(copy);
  }
}
