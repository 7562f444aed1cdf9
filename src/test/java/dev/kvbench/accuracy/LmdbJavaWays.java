package dev.kvbench.accuracy;

import dev.kvbench.store.Store;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.function.Function;
import java.util.function.ToLongFunction;
import org.agrona.BufferUtil;
import org.agrona.DirectBuffer;
import org.agrona.concurrent.UnsafeBuffer;
import org.lmdbjava.Cursor;
import org.lmdbjava.CursorIterable;
import org.lmdbjava.Dbi;
import org.lmdbjava.Env;
import org.lmdbjava.GetOp;
import org.lmdbjava.PutFlags;
import org.lmdbjava.Txn;

/**
 * {@code toLmdb} gives a buffer the type that the environment takes; {@code address} finds its
 * bytes.
 */
record LmdbJavaWays<T>(Function<UnsafeBuffer, T> toLmdb, ToLongFunction<T> address)
    implements Ways {
  static Ways byteBuffer() {
    return new LmdbJavaWays<ByteBuffer>(UnsafeBuffer::byteBuffer, BufferUtil::address);
  }

  static Ways agrona() {
    return new LmdbJavaWays<DirectBuffer>(buffer -> buffer, DirectBuffer::addressOffset);
  }

  private enum Put {
    CURSOR,
    DBI,
    RESERVE
  }

  @Override
  public List<Way> write() {
    return List.of(
        Way.plain((opened, feed) -> put(opened, feed, Put.CURSOR)),
        Way.of("Dbi.put", (opened, feed) -> put(opened, feed, Put.DBI)),
        Way.of("reserve", (opened, feed) -> put(opened, feed, Put.RESERVE)),
        Way.option("writeMap", "false"),
        Way.option("batchSize", "10000"));
  }

  @Override
  public List<Way> append() {
    return List.of(
        Way.plain((opened, feed) -> put(opened, feed, Put.CURSOR, PutFlags.MDB_APPEND)),
        Way.of("no MDB_APPEND", (opened, feed) -> put(opened, feed, Put.CURSOR)));
  }

  @Override
  public List<Way> readKey() {
    return List.of(Way.plain(this::get), Way.of("a reused cursor", this::getByCursor));
  }

  @Override
  public List<Way> readNearby() {
    return List.of(Way.plain(this::getByCursor), Way.of("Dbi.get", this::get));
  }

  @Override
  public List<Way> readSeq() {
    return List.of(Way.plain(this::step), Way.of("Dbi.iterate", this::iterate));
  }

  private long put(Store opened, Feed feed, Put call, PutFlags... flags) throws Exception {
    Env<T> env = Way.inside(opened, "env");
    Dbi<T> dbi = Way.inside(opened, "dbi");
    UnsafeBuffer key = Feed.direct(Feed.KEY);
    UnsafeBuffer value = Feed.direct(Feed.VALUE);
    T lmdbKey = toLmdb.apply(key);
    T lmdbValue = toLmdb.apply(value);
    UnsafeBuffer reserved = new UnsafeBuffer();
    try (Txn<T> txn = env.txnWrite()) {
      try (Cursor<T> cursor = dbi.openCursor(txn)) {
        for (long step = 0; step < feed.entries(); step++) {
          long rank = feed.key(step, key);
          if (call == Put.RESERVE) {
            reserved.wrap(
                address.applyAsLong(cursor.reserve(lmdbKey, Feed.VALUE, flags)), Feed.VALUE);
            feed.value(rank, reserved);
          } else if (call == Put.DBI) {
            feed.value(rank, value);
            dbi.put(txn, lmdbKey, lmdbValue, flags);
          } else {
            feed.value(rank, value);
            cursor.put(lmdbKey, lmdbValue, flags);
          }
        }
      }
      txn.commit();
    }
    return 0;
  }

  private long getByCursor(Store opened, Feed feed) throws Exception {
    Env<T> env = Way.inside(opened, "env");
    Dbi<T> dbi = Way.inside(opened, "dbi");
    UnsafeBuffer key = Feed.direct(Feed.KEY);
    T lmdbKey = toLmdb.apply(key);
    long sum = 0;
    try (Txn<T> txn = env.txnRead();
        Cursor<T> cursor = dbi.openCursor(txn)) {
      for (long step = 0; step < feed.entries(); step++) {
        feed.lookup(step, key);
        cursor.get(lmdbKey, GetOp.MDB_SET_KEY);
        sum += Feed.ends(address.applyAsLong(cursor.val()));
      }
    }
    return sum;
  }

  private long get(Store opened, Feed feed) throws Exception {
    Env<T> env = Way.inside(opened, "env");
    Dbi<T> dbi = Way.inside(opened, "dbi");
    UnsafeBuffer key = Feed.direct(Feed.KEY);
    T lmdbKey = toLmdb.apply(key);
    long sum = 0;
    try (Txn<T> txn = env.txnRead()) {
      for (long step = 0; step < feed.entries(); step++) {
        feed.lookup(step, key);
        sum += Feed.ends(address.applyAsLong(dbi.get(txn, lmdbKey)));
      }
    }
    return sum;
  }

  private long step(Store opened, Feed feed) throws Exception {
    Env<T> env = Way.inside(opened, "env");
    Dbi<T> dbi = Way.inside(opened, "dbi");
    long sum = 0;
    try (Txn<T> txn = env.txnRead();
        Cursor<T> cursor = dbi.openCursor(txn)) {
      for (boolean more = cursor.first(); more; more = cursor.next()) {
        sum += Feed.ends(address.applyAsLong(cursor.val()));
      }
    }
    return sum;
  }

  private long iterate(Store opened, Feed feed) throws Exception {
    Env<T> env = Way.inside(opened, "env");
    Dbi<T> dbi = Way.inside(opened, "dbi");
    long sum = 0;
    try (Txn<T> txn = env.txnRead();
        CursorIterable<T> entries = dbi.iterate(txn)) {
      for (CursorIterable.KeyVal<T> entry : entries) {
        sum += Feed.ends(address.applyAsLong(entry.val()));
      }
    }
    return sum;
  }
}
