package dev.kvbench.stores.sqlite;

import com.google.common.math.LongMath;
import dev.kvbench.model.BadInputException;
import dev.kvbench.model.Capability;
import dev.kvbench.model.Caveat;
import dev.kvbench.model.Durability;
import dev.kvbench.model.Offer;
import dev.kvbench.model.Packaging;
import dev.kvbench.model.SearchSpace;
import dev.kvbench.model.StoreFacts;
import dev.kvbench.model.StoreOption;
import dev.kvbench.model.Versions;
import dev.kvbench.store.StoreConfig;
import dev.kvbench.store.StoreProvider;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import org.sqlite.SQLiteConfig;

/** One WITHOUT ROWID table in an SQLite database with a write-ahead log. */
public final class SqliteProvider implements StoreProvider {
  private static final Packaging PACKAGING = Packaging.of("org.sqlite.JDBC");
  private static final String VERSION =
      Versions.ofLibrary("sqlite", "sqlite-jdbc", PACKAGING.className());

  private static final StoreOption PAGE_SIZE =
      StoreOption.number(
          "pageSize",
          0,
          "Bytes per page; 0 for the smallest, from 4096, that a row does not overflow.");

  /** Unlike locking_mode=EXCLUSIVE, this allows a connection for each thread. */
  static final StoreOption ONE_PROCESS =
      StoreOption.flag(
          "oneProcess",
          true,
          "Lock other processes out (the unix-excl VFS), which saves each transaction its file locks.");

  private static final int DEFAULT_PAGE = 4096;
  private static final int LARGEST_PAGE = 65_536;

  /** A row's header, and what SQLite takes off the quarter of a page that a row may fill. */
  private static final int ROW_OVERHEAD = 32;

  @Override
  public StoreFacts facts() {
    return StoreFacts.of("sqlite", "SQLite")
        .revision(3)
        .library("org.xerial:sqlite-jdbc", VERSION)
        .capabilities(
            Capability.ORDERED,
            Capability.REVERSE,
            Capability.DELETE,
            Capability.COMPACT,
            Capability.CONCURRENT_READERS,
            Capability.WRITER_PER_THREAD,
            Capability.DELETE_RANGE,
            Capability.ATOMIC_BATCHES)
        .durability(Durability.PROCESS, "WAL, synchronous=off", Caveat.OS_CRASH_CORRUPTS)
        .durability(Durability.COMMIT, "WAL, synchronous=full")
        .offers(Offer.STRUCTURE, "B-tree, with a write-ahead log")
        .offers(Offer.TRANSACTIONS, "ACID; one writer, snapshot readers")
        .offers(Offer.MULTI_PROCESS, "Yes, reading and writing, but measured without (oneProcess)")
        .offers(Offer.HOT_BACKUP, "The backup API, and VACUUM INTO")
        .offers(Offer.REPLICATION, "None built in")
        .offers(Offer.MONITORING, "Pragmas and status counters")
        .offers(Offer.LICENCE, "Public domain; driver Apache-2.0")
        .offers(Offer.STATUS, "Maintained; 3.54.1.0 is from 2026")
        .options(PAGE_SIZE, ONE_PROCESS)
        .settings(
            "A WITHOUT ROWID table and prepared statements, on one connection for each thread.",
            "Reads through a memory map; the cache budget as cache_size.",
            "Its deferred work is a checkpoint, and compaction is VACUUM.")
        .build();
  }

  @Override
  public String engine() {
    try (Connection memory = new SQLiteConfig().createConnection("jdbc:sqlite::memory:")) {
      return "SQLite " + memory.getMetaData().getDatabaseProductVersion();
    } catch (SQLException e) {
      throw new IllegalStateException(e);
    }
  }

  @Override
  public SearchSpace searchSpace() {
    return SearchSpace.NONE.with(PAGE_SIZE, 1024, 8192, 16_384, LARGEST_PAGE);
  }

  @Override
  public Packaging packaging() {
    return PACKAGING;
  }

  /** Each commit logs every page that it touched. */
  @Override
  public long bestBatchSize(StoreConfig config) {
    return Long.MAX_VALUE;
  }

  @Override
  public SqliteStore open(Path directory, StoreConfig config) {
    return new SqliteStore(directory.resolve("data.sqlite"), config, pageSize(config));
  }

  @Override
  public void compact(Path directory, StoreConfig config) {
    try (SqliteStore store = open(directory, config)) {
      store.vacuum();
    }
  }

  /** A row that overflows by one byte takes a whole further page. */
  private static long pageSize(StoreConfig config) {
    long given = config.number(PAGE_SIZE);
    if (given > 0 && (given < 512 || given > LARGEST_PAGE || Long.bitCount(given) > 1)) {
      throw new BadInputException(
          "pageSize cannot be " + given + "; give a power of two from 512 to 65536");
    }
    long fitting = LongMath.ceilingPowerOfTwo(4L * (config.entrySize() + ROW_OVERHEAD));
    // Where no page is large enough, small ones waste the least.
    return given > 0
        ? given
        : fitting > LARGEST_PAGE ? DEFAULT_PAGE : Math.max(DEFAULT_PAGE, fitting);
  }
}
