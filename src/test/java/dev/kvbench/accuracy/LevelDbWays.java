package dev.kvbench.accuracy;

import dev.kvbench.store.Store;
import java.util.List;
import org.agrona.concurrent.UnsafeBuffer;
import org.fusesource.leveldbjni.JniDBFactory;
import org.fusesource.leveldbjni.internal.NativeDB;
import org.fusesource.leveldbjni.internal.NativeIterator;
import org.fusesource.leveldbjni.internal.NativeReadOptions;
import org.iq80.leveldb.DB;
import org.iq80.leveldb.DBIterator;
import org.iq80.leveldb.ReadOptions;
import org.iq80.leveldb.WriteBatch;

final class LevelDbWays implements Ways {
  private final UnsafeBuffer key = Feed.heap(Feed.KEY);
  private final UnsafeBuffer value = Feed.heap(Feed.VALUE);

  @Override
  public List<Way> write() {
    return List.of(
        Way.plain(pooled(this::putBatches)),
        Way.of("no memory pool", this::putBatches),
        Way.option("batchSize", "1"),
        Way.option("batchSize", "100000"));
  }

  @Override
  public List<Way> readKey() {
    return List.of(Way.plain(pooled(this::get)), Way.of("no memory pool", this::get));
  }

  @Override
  public List<Way> readSeq() {
    return List.of(
        Way.plain(LevelDbWays::step),
        Way.of("the internal NativeIterator", LevelDbWays::stepInternally));
  }

  private static Way.Loop pooled(Way.Loop loop) {
    return (opened, feed) -> {
      JniDBFactory.pushMemoryPool(512 << 10);
      try {
        return loop.run(opened, feed);
      } finally {
        JniDBFactory.popMemoryPool();
      }
    };
  }

  private long putBatches(Store opened, Feed feed) throws Exception {
    DB db = Way.inside(opened, "db");
    for (long step = 0; step < feed.entries(); ) {
      try (WriteBatch batch = db.createWriteBatch()) {
        for (long end = Math.min(feed.entries(), step + feed.batchSize()); step < end; step++) {
          feed.entry(step, key, value);
          batch.put(key.byteArray(), value.byteArray());
        }
        db.write(batch);
      }
    }
    return 0;
  }

  private long get(Store opened, Feed feed) throws Exception {
    DB db = Way.inside(opened, "db");
    ReadOptions options = new ReadOptions();
    long sum = 0;
    for (long step = 0; step < feed.entries(); step++) {
      feed.lookup(step, key);
      sum += Feed.ends(db.get(key.byteArray(), options));
    }
    return sum;
  }

  private static long step(Store opened, Feed feed) throws Exception {
    long sum = 0;
    try (DBIterator entries = Way.<DB>inside(opened, "db").iterator()) {
      for (entries.seekToFirst(); entries.hasNext(); ) {
        sum += Feed.ends(entries.next().getValue());
      }
    }
    return sum;
  }

  private static long stepInternally(Store opened, Feed feed) throws Exception {
    NativeDB db = Way.inside(Way.<DB>inside(opened, "db"), "db");
    NativeIterator entries = db.iterator(new NativeReadOptions());
    long sum = 0;
    for (entries.seekToFirst(); entries.isValid(); entries.next()) {
      sum += Feed.ends(entries.value());
    }
    entries.delete();
    return sum;
  }
}
