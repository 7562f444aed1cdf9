package dev.kvbench.accuracy;

import static org.assertj.core.api.Assertions.within;

import java.util.List;
import org.agrona.concurrent.UnsafeBuffer;
import org.lwjgl.BufferUtils;
import org.lwjgl.PointerBuffer;
import org.lwjgl.system.MemoryUtil;
import org.lwjgl.util.lmdb.LMDB;
import org.lwjgl.util.lmdb.MDBVal;

final class LwjglWays implements Ways {
  private interface Work {
    long run(Transaction txn, Feed feed);
  }

  @Override
  public List<Way> write() {
    return List.of(
        Way.plain(within(0, (txn, feed) -> txn.put(feed, 0))),
        Way.of("MDB_RESERVE", within(0, Transaction::reserve)));
  }

  @Override
  public List<Way> append() {
    return List.of(
        Way.plain(within(0, (txn, feed) -> txn.put(feed, LMDB.MDB_APPEND))),
        Way.of("no MDB_APPEND", within(0, (txn, feed) -> txn.put(feed, 0))));
  }

  @Override
  public List<Way> readKey() {
    return List.of(
        Way.plain(within(LMDB.MDB_RDONLY, Transaction::get)),
        Way.of("a reused cursor", within(LMDB.MDB_RDONLY, Transaction::seek)));
  }

  @Override
  public List<Way> readNearby() {
    return List.of(
        Way.plain(within(LMDB.MDB_RDONLY, Transaction::seek)),
        Way.of("mdb_get", within(LMDB.MDB_RDONLY, Transaction::get)));
  }

  @Override
  public List<Way> readSeq() {
    return List.of(
        Way.plain(within(LMDB.MDB_RDONLY, Transaction::step)),
        Way.of("mv_data()", within(LMDB.MDB_RDONLY, Transaction::stepByBuffer)));
  }

  private static Way.Loop within(int flags, Work work) {
    return (opened, feed) -> {
      PointerBuffer out = BufferUtils.createPointerBuffer(2);
      int dbi = Way.inside(opened, "dbi");
      LMDB.mdb_txn_begin(Way.<Long>inside(opened, "env"), 0, flags, out);
      long txn = out.get(0);
      LMDB.mdb_cursor_open(txn, dbi, out);
      long result =
          work.run(new Transaction(txn, dbi, out.get(0), MDBVal.create(), MDBVal.create()), feed);
      LMDB.mdb_cursor_close(out.get(0));
      LMDB.mdb_txn_commit(txn);
      return result;
    };
  }

  private record Transaction(long txn, int dbi, long cursor, MDBVal key, MDBVal value) {
    long put(Feed feed, int flags) {
      UnsafeBuffer keyBytes = pointed(key, Feed.KEY);
      UnsafeBuffer valueBytes = pointed(value, Feed.VALUE);
      for (long step = 0; step < feed.entries(); step++) {
        feed.entry(step, keyBytes, valueBytes);
        LMDB.mdb_cursor_put(cursor, key, value, flags);
      }
      return 0;
    }

    long reserve(Feed feed) {
      UnsafeBuffer keyBytes = pointed(key, Feed.KEY);
      UnsafeBuffer reserved = new UnsafeBuffer();
      for (long step = 0; step < feed.entries(); step++) {
        long rank = feed.key(step, keyBytes);
        LMDB.mdb_cursor_put(cursor, key, value.mv_size(Feed.VALUE), LMDB.MDB_RESERVE);
        reserved.wrap(valueAddress(), Feed.VALUE);
        feed.value(rank, reserved);
      }
      return 0;
    }

    long seek(Feed feed) {
      UnsafeBuffer keyBytes = pointed(key, Feed.KEY);
      long sum = 0;
      for (long step = 0; step < feed.entries(); step++) {
        feed.lookup(step, keyBytes);
        LMDB.mdb_cursor_get(cursor, key, value, LMDB.MDB_SET);
        sum += Feed.ends(valueAddress());
      }
      return sum;
    }

    long get(Feed feed) {
      UnsafeBuffer keyBytes = pointed(key, Feed.KEY);
      long sum = 0;
      for (long step = 0; step < feed.entries(); step++) {
        feed.lookup(step, keyBytes);
        LMDB.mdb_get(txn, dbi, key, value);
        sum += Feed.ends(valueAddress());
      }
      return sum;
    }

    long step(Feed feed) {
      long sum = 0;
      while (LMDB.mdb_cursor_get(cursor, key, value, LMDB.MDB_NEXT) == 0) {
        sum += Feed.ends(valueAddress());
      }
      return sum;
    }

    long stepByBuffer(Feed feed) {
      long sum = 0;
      while (LMDB.mdb_cursor_get(cursor, key, value, LMDB.MDB_NEXT) == 0) {
        sum += Feed.ends(value.mv_data());
      }
      return sum;
    }

    private long valueAddress() {
      return MemoryUtil.memGetAddress(value.address() + MDBVal.MV_DATA);
    }

    private static UnsafeBuffer pointed(MDBVal struct, int length) {
      UnsafeBuffer bytes = Feed.direct(length);
      struct.mv_data(bytes.byteBuffer()).mv_size(length);
      return bytes;
    }
  }
}
