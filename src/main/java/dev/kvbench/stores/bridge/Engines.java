package dev.kvbench.stores.bridge;

import static dev.kvbench.model.Capability.COMPACT;
import static dev.kvbench.model.Capability.CONCURRENT_WRITERS;
import static dev.kvbench.model.Capability.DELETE_RANGE;
import static dev.kvbench.model.Capability.WRITER_PER_THREAD;

import dev.kvbench.model.Caveat;
import dev.kvbench.model.Durability;
import dev.kvbench.model.Offer;
import dev.kvbench.model.StoreFacts;
import dev.kvbench.model.StoreOption;
import dev.kvbench.store.StoreConfig;
import dev.kvbench.stores.DriveFlush;
import dev.kvbench.stores.PageLayout;

/** The providers of the engines behind the bridge. */
public final class Engines {
  private Engines() {}

  /** See {@code src/main/rust/src/engines/mdbx.rs}. */
  public static final class Mdbx extends BridgedProvider {
    public Mdbx() {
      super(Language.RUST, "mdbx", "libmdbx", "mdbx-sys", COMPACT, WRITER_PER_THREAD, DELETE_RANGE);
    }

    @Override
    String writtenIn() {
      return "C";
    }

    @Override
    StoreFacts.Builder describe(StoreFacts.Builder facts) {
      return facts
          .durability(
              Durability.PROCESS,
              "MDBX_UTTERLY_NOSYNC with MDBX_WRITEMAP",
              Caveat.OS_CRASH_CORRUPTS)
          .durability(Durability.COMMIT, "libmdbx's default")
          .offers(Offer.STRUCTURE, "Copy-on-write B+ tree, memory-mapped")
          .offers(Offer.TRANSACTIONS, "ACID; one writer, snapshot readers")
          .offers(Offer.MULTI_PROCESS, "Yes, reading and writing")
          .offers(Offer.HOT_BACKUP, "mdbx_env_copy")
          .offers(Offer.REPLICATION, "None")
          .offers(Offer.MONITORING, "Page, reader and commit statistics")
          .offers(Offer.LICENCE, "Apache-2.0")
          .offers(Offer.STATUS, "Maintained; mdbx-sys 14.4.0 is from 2026")
          .maxKeySize(2_022)
          .settings(
              "Its C API, with MDBX_LIFORECLAIM and MDBX_NOMEMINIT; reads in place, through a reused cursor for sequential keys.",
              "A sequential load uses MDBX_APPEND.",
              "Pages split in their middle: MDBX_opt_prefer_waf_insteadof_balance is off, and a random load has MDBX_opt_split_reserve at half a page.",
              "The file grows in steps of a 64th of the data.");
    }

    @Override
    public long bestBatchSize(StoreConfig config) {
      return Long.MAX_VALUE;
    }

    @Override
    public int pageStep(StoreConfig config) {
      return PageLayout.MDBX.lastStep(config);
    }
  }

  /** See {@code src/main/rust/src/engines/redb.rs}. */
  public static final class Redb extends BridgedProvider {
    public Redb() {
      super(Language.RUST, "redb", "redb", "redb", COMPACT, WRITER_PER_THREAD, DELETE_RANGE);
    }

    @Override
    StoreFacts.Builder describe(StoreFacts.Builder facts) {
      return facts
          .durability(Durability.NONE, "Durability::None")
          .durability(Durability.COMMIT, "Durability::Immediate")
          .offers(Offer.STRUCTURE, "Copy-on-write B-tree")
          .offers(Offer.TRANSACTIONS, "ACID; one writer, snapshot readers, savepoints")
          .offers(Offer.MULTI_PROCESS, "By its ConcurrencyMode; one process by default")
          .offers(Offer.HOT_BACKUP, "None built in; a snapshot can be read out")
          .offers(Offer.REPLICATION, "None")
          .offers(Offer.MONITORING, "Table and cache statistics")
          .offers(Offer.LICENCE, "MIT or Apache-2.0")
          .offers(Offer.STATUS, "Maintained; 5.0.1 is from 2026")
          .settings(
              "The cache budget as its page cache; reads in place.",
              "A sequential load inserts at a cursor.",
              "A range is deleted with retain_in.");
    }

    @Override
    public long bestBatchSize(StoreConfig config) {
      return Long.MAX_VALUE;
    }

    @Override
    public int pageStep(StoreConfig config) {
      return PageLayout.REDB.lastStep(config);
    }
  }

  /** See {@code src/main/rust/src/engines/sled.rs}. */
  public static final class Sled extends BridgedProvider {
    public Sled() {
      super(Language.RUST, "sled", "sled", "sled", CONCURRENT_WRITERS);
    }

    @Override
    StoreFacts.Builder describe(StoreFacts.Builder facts) {
      return facts
          .durability(
              Durability.NONE, "its default, a flush every 500 ms", Caveat.OS_CRASH_CORRUPTS)
          .durability(
              Durability.PROCESS,
              "flush, which waits for the disk but not for its cache",
              Caveat.OS_CRASH_CORRUPTS)
          .offers(Offer.STRUCTURE, "Lock-free B+ tree over a log")
          .offers(Offer.TRANSACTIONS, "Atomic batches and serializable transactions")
          .offers(Offer.MULTI_PROCESS, "No")
          .offers(Offer.HOT_BACKUP, "None built in; export and import")
          .offers(Offer.REPLICATION, "None; key prefixes can be watched")
          .offers(Offer.MONITORING, "Size on disk")
          .offers(Offer.LICENCE, "MIT or Apache-2.0")
          .offers(Offer.STATUS, "Beta; 0.34.7 is from 2021, and 1.0 has had only alpha releases")
          .settings(
              "The cache budget as cache_capacity; Mode::HighThroughput.",
              "A load inserts entry by entry. Several threads write at once.",
              "It has no level commit: a flush does not sync the files of large values.");
    }

    @Override
    public long bestBatchSize(StoreConfig config) {
      return config.durability() == Durability.NONE ? 1 : config.entriesIn(1 << 20, 0);
    }
  }

  /** See {@code src/main/rust/src/engines/mmdb.rs}. */
  public static final class Mmdb extends BridgedProvider {
    public Mmdb() {
      super(Language.RUST, "mmdb", "mmdb", "mmdb", COMPACT, CONCURRENT_WRITERS, DELETE_RANGE);
    }

    @Override
    StoreFacts.Builder describe(StoreFacts.Builder facts) {
      return facts
          .durability(Durability.NONE, "no write-ahead log")
          .durability(Durability.PROCESS, "log, not synced")
          .durability(Durability.COMMIT, "WriteOptions.sync")
          .offers(Offer.STRUCTURE, "LSM tree")
          .offers(Offer.TRANSACTIONS, "Atomic batches and snapshots")
          .offers(
              Offer.MULTI_PROCESS, "One writes; read-only opening is for stores that do not change")
          .offers(Offer.HOT_BACKUP, "None built in; a snapshot can be read out")
          .offers(Offer.REPLICATION, "None")
          .offers(Offer.MONITORING, "Properties and counters")
          .offers(Offer.LICENCE, "MIT")
          .offers(Offer.STATUS, "Maintained; 4.3.8 is from 2026")
          .maxEntrySize(67_108_792)
          .options(
              StoreOption.number("bloomBits", 10, "Bloom filter bits per key; 0 for no filter."),
              StoreOption.compression("Compress blocks with LZ4."))
          .settings(
              "Its defaults, with the cache budget as block cache.",
              "Several writers share its group commit.",
              "A scan's entries are copied once more, into a block.");
    }

    @Override
    public long bestBatchSize(StoreConfig config) {
      return config.entriesIn(128 << 10, 0);
    }
  }

  /** See {@code src/main/go/bbolt.go}. */
  public static final class Bbolt extends BridgedProvider {
    private static final long RANDOM_BATCH = 10_000;

    public Bbolt() {
      super(Language.GO, "bbolt", "bbolt", "go.etcd.io/bbolt", COMPACT, WRITER_PER_THREAD);
    }

    @Override
    StoreFacts.Builder describe(StoreFacts.Builder facts) {
      return facts
          .durability(Durability.PROCESS, "NoSync", Caveat.OS_CRASH_CORRUPTS)
          .durability(Durability.COMMIT, "bbolt's default")
          .offers(Offer.STRUCTURE, "Copy-on-write B+ tree, memory-mapped")
          .offers(Offer.TRANSACTIONS, "ACID; one writer, snapshot readers")
          .offers(Offer.MULTI_PROCESS, "One writes, or several only read")
          .offers(Offer.HOT_BACKUP, "Tx.WriteTo")
          .offers(Offer.REPLICATION, "None")
          .offers(Offer.MONITORING, "Database and bucket statistics")
          .offers(Offer.LICENCE, "MIT")
          .offers(Offer.STATUS, "Maintained; 1.5.0 is from 2026")
          .maxKeySize(32_768)
          .settings(
              "The hash-map freelist, no statistics, and a map sized in advance; reads in place.",
              "NoFreelistSync, as in etcd; the list is written once, after the writes.",
              "A sequential load fills its pages.");
    }

    /** It splits pages only at a commit, so random inserts get slower as a transaction grows. */
    @Override
    public long bestBatchSize(StoreConfig config) {
      return Math.min(RANDOM_BATCH, config.entriesIn(config.cacheBytes(), 0));
    }

    @Override
    public int pageStep(StoreConfig config) {
      return PageLayout.BBOLT.lastStep(config);
    }
  }

  /** See {@code src/main/go/badger.go}. */
  public static final class Badger extends BridgedProvider {
    public Badger() {
      super(
          Language.GO,
          "badger",
          "Badger",
          "github.com/dgraph-io/badger/v4",
          COMPACT,
          CONCURRENT_WRITERS);
    }

    @Override
    StoreFacts.Builder describe(StoreFacts.Builder facts) {
      // It syncs with msync.
      if (DriveFlush.followsPlainSync()) {
        facts.durability(Durability.COMMIT, "SyncWrites");
      }
      return facts
          .durability(Durability.PROCESS, "its default, a memory-mapped log")
          .offers(Offer.STRUCTURE, "LSM tree, with large values in a log")
          .offers(Offer.TRANSACTIONS, "ACID, with serializable snapshot isolation")
          .offers(Offer.MULTI_PROCESS, "One writes, or several only read")
          .offers(Offer.HOT_BACKUP, "DB.Backup, incremental too")
          .offers(Offer.REPLICATION, "None built in; changes can be subscribed to")
          .offers(Offer.MONITORING, "expvar metrics")
          .offers(Offer.LICENCE, "Apache-2.0")
          .offers(Offer.STATUS, "Maintained; 4.9.6 is from 2026")
          .maxKeySize(65_000)
          .options(
              StoreOption.compression("Compress blocks with Snappy, and cache them."),
              StoreOption.number(
                  "valueThreshold",
                  0,
                  "Values of this many bytes or more go to the value log; 0 for 1024, or for 1048576 with compression."))
          .settings(
              "No conflict detection, metrics or prefetching, and no block cache unless it compresses.",
              "A load uses a WriteBatch.",
              "After writes, it collects the value log.",
              "Values that are read are copied once.");
    }

    @Override
    public long bestBatchSize(StoreConfig config) {
      return Long.MAX_VALUE;
    }
  }
}
