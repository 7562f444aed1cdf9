package dev.kvbench.accuracy;

import java.util.List;
import jetbrains.exodus.ArrayByteIterable;
import jetbrains.exodus.ByteIterable;
import jetbrains.exodus.env.Cursor;
import jetbrains.exodus.env.Environment;
import jetbrains.exodus.env.Store;
import jetbrains.exodus.env.Transaction;
import org.agrona.concurrent.UnsafeBuffer;

final class XodusWays implements Ways {
  private static final Way PREFIXING = Way.option("prefixing", "true");

  private interface InTransaction {
    long run(Store store, Transaction txn, Feed feed);
  }

  @Override
  public List<Way> write() {
    return List.of(Way.plain(writing(false)), PREFIXING, Way.option("batchSize", "10000"));
  }

  @Override
  public List<Way> append() {
    return List.of(Way.plain(writing(true)), Way.of("no putRight", writing(false)));
  }

  @Override
  public List<Way> readKey() {
    return List.of(
        Way.plain(reading(XodusWays::get)),
        Way.of("a reused cursor", reading(XodusWays::search)),
        PREFIXING);
  }

  @Override
  public List<Way> readSeq() {
    return List.of(Way.plain(reading(XodusWays::step)), PREFIXING);
  }

  private static Way.Loop writing(boolean right) {
    return (opened, feed) -> {
      Store store = Way.inside(opened, "store");
      return Way.<Environment>inside(opened, "env")
          .computeInExclusiveTransaction(txn -> put(store, txn, feed, right));
    };
  }

  private static Way.Loop reading(InTransaction loop) {
    return (opened, feed) -> {
      Store store = Way.inside(opened, "store");
      return Way.<Environment>inside(opened, "env")
          .computeInReadonlyTransaction(txn -> loop.run(store, txn, feed));
    };
  }

  private static long put(Store store, Transaction txn, Feed feed, boolean right) {
    UnsafeBuffer key = new UnsafeBuffer();
    UnsafeBuffer value = new UnsafeBuffer();
    for (long step = 0; step < feed.entries(); step++) {
      key.wrap(new byte[Feed.KEY]);
      value.wrap(new byte[Feed.VALUE]);
      feed.entry(step, key, value);
      if (right) {
        store.putRight(
            txn, new ArrayByteIterable(key.byteArray()), new ArrayByteIterable(value.byteArray()));
      } else {
        store.put(
            txn, new ArrayByteIterable(key.byteArray()), new ArrayByteIterable(value.byteArray()));
      }
    }
    return 0;
  }

  private static long get(Store store, Transaction txn, Feed feed) {
    UnsafeBuffer key = Feed.heap(Feed.KEY);
    long sum = 0;
    for (long step = 0; step < feed.entries(); step++) {
      feed.lookup(step, key);
      sum += ends(store.get(txn, new ArrayByteIterable(key.byteArray())));
    }
    return sum;
  }

  private static long search(Store store, Transaction txn, Feed feed) {
    UnsafeBuffer key = Feed.heap(Feed.KEY);
    long sum = 0;
    try (Cursor cursor = store.openCursor(txn)) {
      for (long step = 0; step < feed.entries(); step++) {
        feed.lookup(step, key);
        sum += ends(cursor.getSearchKey(new ArrayByteIterable(key.byteArray())));
      }
    }
    return sum;
  }

  private static long step(Store store, Transaction txn, Feed feed) {
    long sum = 0;
    try (Cursor cursor = store.openCursor(txn)) {
      while (cursor.getNext()) {
        sum += ends(cursor.getValue());
      }
    }
    return sum;
  }

  private static long ends(ByteIterable value) {
    return Feed.ends(value.getBytesUnsafe(), value.getLength());
  }
}
