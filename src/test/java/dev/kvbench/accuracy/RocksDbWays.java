package dev.kvbench.accuracy;

import dev.kvbench.store.Store;
import java.util.List;
import java.util.Map;
import org.agrona.concurrent.UnsafeBuffer;
import org.rocksdb.ReadOptions;
import org.rocksdb.RocksDB;
import org.rocksdb.RocksIterator;
import org.rocksdb.WriteBatch;
import org.rocksdb.WriteOptions;

final class RocksDbWays implements Ways {
  /** Any table option brings an LRUCache, and this one is the default. */
  private static final Way LRU_CACHE =
      new Way(
          "LRUCache",
          null,
          Map.of("optionsString", "block_based_table_factory={block_size=4096}"),
          null);

  private final UnsafeBuffer key = Feed.heap(Feed.KEY);
  private final UnsafeBuffer value = Feed.heap(Feed.VALUE);
  private final UnsafeBuffer directKey = Feed.direct(Feed.KEY);
  private final UnsafeBuffer directValue = Feed.direct(Feed.VALUE);

  private enum Into {
    REUSED_ARRAY,
    DIRECT_BUFFER,
    NEW_ARRAY
  }

  @Override
  public List<Way> write() {
    return List.of(
        Way.plain((opened, feed) -> put(opened, feed, true)),
        Way.of("arrays", (opened, feed) -> put(opened, feed, false)),
        Way.option("batchSize", "1"),
        Way.option("batchSize", "100000"));
  }

  @Override
  public List<Way> readKey() {
    return List.of(
        Way.plain((opened, feed) -> get(opened, feed, Into.REUSED_ARRAY)),
        Way.of("direct buffers", (opened, feed) -> get(opened, feed, Into.DIRECT_BUFFER)),
        Way.of("new arrays", (opened, feed) -> get(opened, feed, Into.NEW_ARRAY)),
        LRU_CACHE);
  }

  @Override
  public List<Way> readSeq() {
    return List.of(
        Way.plain((opened, feed) -> step(opened, Into.REUSED_ARRAY)),
        Way.of("direct buffers", (opened, feed) -> step(opened, Into.DIRECT_BUFFER)),
        Way.of("new arrays", (opened, feed) -> step(opened, Into.NEW_ARRAY)),
        LRU_CACHE);
  }

  private long put(Store opened, Feed feed, boolean direct) throws Exception {
    RocksDB db = Way.inside(opened, "db");
    WriteOptions options = Way.inside(Way.inside(opened, "setUp"), "writeOptions");
    try (WriteBatch batch = new WriteBatch()) {
      for (long step = 0; step < feed.entries(); batch.clear()) {
        for (long end = Math.min(feed.entries(), step + feed.batchSize()); step < end; step++) {
          if (direct) {
            feed.entry(step, directKey, directValue);
            batch.put(directKey.byteBuffer().clear(), directValue.byteBuffer().clear());
          } else {
            feed.entry(step, key, value);
            batch.put(key.byteArray(), value.byteArray());
          }
        }
        db.write(options, batch);
      }
    }
    return 0;
  }

  private long get(Store opened, Feed feed, Into into) throws Exception {
    RocksDB db = Way.inside(opened, "db");
    ReadOptions options = Way.inside(opened, "readOptions");
    long sum = 0;
    for (long step = 0; step < feed.entries(); step++) {
      feed.lookup(step, into == Into.DIRECT_BUFFER ? directKey : key);
      if (into == Into.DIRECT_BUFFER) {
        db.get(options, directKey.byteBuffer().clear(), directValue.byteBuffer().clear());
        sum += Feed.ends(directValue.addressOffset());
      } else if (into == Into.REUSED_ARRAY) {
        db.get(options, key.byteArray(), value.byteArray());
        sum += Feed.ends(value.byteArray());
      } else {
        sum += Feed.ends(db.get(options, key.byteArray()));
      }
    }
    return sum;
  }

  private long step(Store opened, Into into) throws Exception {
    long sum = 0;
    try (RocksIterator entries = Way.<RocksDB>inside(opened, "db").newIterator()) {
      for (entries.seekToFirst(); entries.isValid(); entries.next()) {
        if (into == Into.DIRECT_BUFFER) {
          entries.value(directValue.byteBuffer().clear());
          sum += Feed.ends(directValue.addressOffset());
        } else if (into == Into.REUSED_ARRAY) {
          entries.value(value.byteArray());
          sum += Feed.ends(value.byteArray());
        } else {
          sum += Feed.ends(entries.value());
        }
      }
    }
    return sum;
  }
}
