package dev.kvbench.accuracy;

import com.google.common.base.Verify;
import dev.kvbench.data.Generator;
import dev.kvbench.probe.Scratch;
import dev.kvbench.result.Floor;
import dev.kvbench.spec.DataShape;
import dev.kvbench.spec.Order;
import java.nio.file.Path;
import java.util.List;
import org.agrona.concurrent.UnsafeBuffer;
import org.rocksdb.BlockBasedTableConfig;
import org.rocksdb.BloomFilter;
import org.rocksdb.CompressionType;
import org.rocksdb.FlushOptions;
import org.rocksdb.LRUCache;
import org.rocksdb.Options;
import org.rocksdb.RocksDB;
import org.rocksdb.RocksDBException;
import org.rocksdb.RocksIterator;
import org.rocksdb.WriteBatch;
import org.rocksdb.WriteOptions;

/**
 * Four of db_bench's benchmarks, in calls that RocksDB 7 has too. The adapter needs a later one.
 */
public final class DbBenchInJava {
  private static final long ENTRIES = 1_000_000;
  private static final long BATCH = 992;
  private static final long CACHE_BYTES = 392_000_000;

  private DbBenchInJava() {}

  private interface Pass {
    long run() throws RocksDBException;
  }

  public static void main(String[] none) throws Exception {
    RocksDB.loadLibrary();
    for (Order order : List.of(Order.SEQUENTIAL, Order.RANDOM)) {
      Feed feed =
          new Feed(
              Generator.of(new DataShape(ENTRIES, Floor.DATA.keys(), Feed.VALUE, order), 0, 1),
              BATCH);
      try (Scratch folder =
          Scratch.in(Path.of(System.getProperty("java.io.tmpdir")), "kvbench-rocks")) {
        try (RocksDB db = open(folder)) {
          print(
              order == Order.SEQUENTIAL ? "fillseq" : "filluniquerandom", () -> fill(db, feed), 0);
          db.flush(new FlushOptions().setWaitForFlush(true));
        }
        if (order == Order.RANDOM) {
          try (RocksDB db = open(folder)) {
            scan(db);
            print("readseq", () -> scan(db), feed.expected());
            print("readrandom", () -> lookUp(db, feed), feed.expected());
          }
        }
      }
    }
  }

  private static RocksDB open(Scratch folder) throws RocksDBException {
    BlockBasedTableConfig table =
        new BlockBasedTableConfig()
            .setBlockCache(new LRUCache(CACHE_BYTES))
            .setFilterPolicy(new BloomFilter(10));
    return RocksDB.open(
        new Options()
            .setCreateIfMissing(true)
            .setCompressionType(CompressionType.NO_COMPRESSION)
            .setTableFormatConfig(table),
        folder.path().toString());
  }

  private static void print(String name, Pass pass, long expected) throws RocksDBException {
    long start = System.nanoTime();
    Verify.verify(pass.run() == expected, "%s read other bytes than were written", name);
    System.out.println(name + " " + (System.nanoTime() - start) / ENTRIES);
  }

  private static long fill(RocksDB db, Feed feed) throws RocksDBException {
    UnsafeBuffer key = Feed.direct(Feed.KEY);
    UnsafeBuffer value = Feed.direct(Feed.VALUE);
    try (WriteBatch batch = new WriteBatch();
        WriteOptions options = new WriteOptions().setDisableWAL(true)) {
      for (long step = 0; step < ENTRIES; batch.clear()) {
        for (long end = Math.min(ENTRIES, step + BATCH); step < end; step++) {
          feed.entry(step, key, value);
          batch.put(key.byteBuffer().clear(), value.byteBuffer().clear());
        }
        db.write(options, batch);
      }
    }
    return 0;
  }

  private static long scan(RocksDB db) {
    UnsafeBuffer value = Feed.direct(Feed.VALUE);
    long sum = 0;
    try (RocksIterator entries = db.newIterator()) {
      for (entries.seekToFirst(); entries.isValid(); entries.next()) {
        entries.value(value.byteBuffer().clear());
        sum += Feed.ends(value.addressOffset());
      }
    }
    return sum;
  }

  private static long lookUp(RocksDB db, Feed feed) throws RocksDBException {
    UnsafeBuffer key = Feed.heap(Feed.KEY);
    byte[] value = new byte[Feed.VALUE];
    long sum = 0;
    for (long step = 0; step < ENTRIES; step++) {
      feed.lookup(step, key);
      db.get(key.byteArray(), value);
      sum += Feed.ends(value);
    }
    return sum;
  }
}
