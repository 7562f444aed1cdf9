package dev.kvbench.accuracy;

import static org.assertj.core.api.Assertions.within;

import dev.kvbench.store.Store;
import java.util.List;
import org.agrona.concurrent.UnsafeBuffer;
import org.fusesource.lmdbjni.BufferCursor;
import org.fusesource.lmdbjni.Constants;
import org.fusesource.lmdbjni.Cursor;
import org.fusesource.lmdbjni.Database;
import org.fusesource.lmdbjni.DirectBuffer;
import org.fusesource.lmdbjni.Env;
import org.fusesource.lmdbjni.GetOp;
import org.fusesource.lmdbjni.SeekOp;
import org.fusesource.lmdbjni.Transaction;

final class LmdbJniWays implements Ways {
  private final UnsafeBuffer key = Feed.direct(Feed.KEY);
  private final UnsafeBuffer value = Feed.direct(Feed.VALUE);

  private interface InTransaction {
    long run(Database database, Transaction txn, Cursor cursor, Feed feed);
  }

  @Override
  public List<Way> write() {
    return List.of(
        Way.plain(writing((database, txn, cursor, feed) -> put(cursor, feed, 0))),
        Way.of("arrays", writing(LmdbJniWays::putArrays)));
  }

  @Override
  public List<Way> append() {
    return List.of(
        Way.plain(writing((database, txn, cursor, feed) -> put(cursor, feed, Constants.APPEND))),
        Way.of("no MDB_APPEND", writing((database, txn, cursor, feed) -> put(cursor, feed, 0))));
  }

  @Override
  public List<Way> readKey() {
    return List.of(
        Way.plain(reading(this::get)),
        Way.of("a reused cursor", reading(this::seek)),
        Way.of("arrays", reading(LmdbJniWays::getArrays)));
  }

  @Override
  public List<Way> readNearby() {
    return List.of(Way.plain(reading(this::seek)), Way.of("Database.get", reading(this::get)));
  }

  @Override
  public List<Way> readSeq() {
    return List.of(
        Way.plain(reading(LmdbJniWays::step)),
        Way.of("BufferCursor", reading(LmdbJniWays::stepBuffered)));
  }

  private static Way.Loop writing(InTransaction loop) {
    return (opened, feed) ->
        within(opened, Way.<Env>inside(opened, "env").createWriteTransaction(), feed, loop);
  }

  private static Way.Loop reading(InTransaction loop) {
    return (opened, feed) ->
        within(opened, Way.<Env>inside(opened, "env").createReadTransaction(), feed, loop);
  }

  private static long within(Store opened, Transaction txn, Feed feed, InTransaction loop)
      throws Exception {
    Database database = Way.inside(opened, "database");
    try (Cursor cursor = database.openCursor(txn)) {
      return loop.run(database, txn, cursor, feed);
    } finally {
      txn.commit();
    }
  }

  private long put(Cursor cursor, Feed feed, int flags) {
    DirectBuffer jniKey = new DirectBuffer(key.addressOffset(), Feed.KEY);
    DirectBuffer jniValue = new DirectBuffer(value.addressOffset(), Feed.VALUE);
    for (long step = 0; step < feed.entries(); step++) {
      feed.entry(step, key, value);
      cursor.put(jniKey, jniValue, flags);
    }
    return 0;
  }

  private static long putArrays(Database database, Transaction txn, Cursor cursor, Feed feed) {
    UnsafeBuffer key = Feed.heap(Feed.KEY);
    UnsafeBuffer value = Feed.heap(Feed.VALUE);
    for (long step = 0; step < feed.entries(); step++) {
      feed.entry(step, key, value);
      database.put(txn, key.byteArray(), value.byteArray());
    }
    return 0;
  }

  private long seek(Database database, Transaction txn, Cursor cursor, Feed feed) {
    DirectBuffer jniKey = new DirectBuffer(0, 0);
    DirectBuffer found = new DirectBuffer(0, 0);
    long sum = 0;
    for (long step = 0; step < feed.entries(); step++) {
      feed.lookup(step, key);
      jniKey.wrap(key.addressOffset(), Feed.KEY);
      cursor.seekPosition(jniKey, found, SeekOp.KEY);
      sum += Feed.ends(found.addressOffset());
    }
    return sum;
  }

  private long get(Database database, Transaction txn, Cursor cursor, Feed feed) {
    DirectBuffer jniKey = new DirectBuffer(key.addressOffset(), Feed.KEY);
    DirectBuffer found = new DirectBuffer(0, 0);
    long sum = 0;
    for (long step = 0; step < feed.entries(); step++) {
      feed.lookup(step, key);
      database.get(txn, jniKey, found);
      sum += Feed.ends(found.addressOffset());
    }
    return sum;
  }

  private static long getArrays(Database database, Transaction txn, Cursor cursor, Feed feed) {
    UnsafeBuffer key = Feed.heap(Feed.KEY);
    long sum = 0;
    for (long step = 0; step < feed.entries(); step++) {
      feed.lookup(step, key);
      sum += Feed.ends(database.get(txn, key.byteArray()));
    }
    return sum;
  }

  private static long step(Database database, Transaction txn, Cursor cursor, Feed feed) {
    DirectBuffer key = new DirectBuffer(0, 0);
    DirectBuffer value = new DirectBuffer(0, 0);
    long sum = 0;
    for (int code = cursor.position(key, value, GetOp.FIRST);
        code == 0;
        code = cursor.position(key, value, GetOp.NEXT)) {
      sum += Feed.ends(value.addressOffset());
    }
    return sum;
  }

  private static long stepBuffered(Database database, Transaction txn, Cursor cursor, Feed feed) {
    long sum = 0;
    try (BufferCursor buffered = database.bufferCursor(txn)) {
      for (boolean more = buffered.first(); more; more = buffered.next()) {
        sum += Feed.ends(buffered.valBuffer().addressOffset());
      }
    }
    return sum;
  }
}
