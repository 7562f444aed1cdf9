package dev.kvbench.stores.lmdb.lmdbjni;

import dev.kvbench.store.Cursor;
import dev.kvbench.store.Reader;
import dev.kvbench.store.Store;
import dev.kvbench.store.StoreConfig;
import dev.kvbench.store.Writer;
import dev.kvbench.stores.lmdb.Lmdb;
import java.nio.file.Path;
import java.util.Map;
import java.util.function.Consumer;
import org.agrona.DirectBuffer;
import org.agrona.MutableDirectBuffer;
import org.fusesource.lmdbjni.Constants;
import org.fusesource.lmdbjni.Database;
import org.fusesource.lmdbjni.Env;
import org.fusesource.lmdbjni.GetOp;
import org.fusesource.lmdbjni.LMDBException;
import org.fusesource.lmdbjni.SeekOp;
import org.fusesource.lmdbjni.Transaction;
import org.jspecify.annotations.Nullable;

/** An lmdbjni environment. */
final class LmdbJniStore implements Store {
  private final Env env = new Env();
  private final Database database;

  LmdbJniStore(Path directory, StoreConfig config) {
    env.setMapSize(Lmdb.mapSize(config));
    env.setMaxReaders(Lmdb.readerSlots(config));
    env.open(directory.toString(), Lmdb.envFlags(config), Lmdb.FILE_MODE);
    database = env.openDatabase();
  }

  @Override
  public Reader reader() {
    return new JniReader();
  }

  @Override
  public Reader nearbyReader() {
    return new CursorReader();
  }

  @Override
  public Cursor cursor() {
    return new JniCursor();
  }

  @Override
  public Writer writer() {
    return new JniWriter(0);
  }

  @Override
  public Writer appender() {
    return new JniWriter(Constants.APPEND);
  }

  @Override
  public Map<String, String> effectiveSettings() {
    return Lmdb.effectiveSettings(env.getFlags(), env.getMaxReaders());
  }

  @Override
  public void close() {
    env.close();
  }

  void copyCompacted(Path into) {
    env.copyCompact(into.toString());
  }

  private final class JniReader implements Reader {
    private final Transaction txn = env.createReadTransaction();
    private final JniBuffer key = new JniBuffer();
    private final JniBuffer value = new JniBuffer();

    @Override
    public MutableDirectBuffer key(int length) {
      return key.input(length);
    }

    @Override
    public @Nullable DirectBuffer get() {
      int code = database.get(txn, key.jni, value.jni);
      // Unlike its cursors, this call of the binding returns an error and does not throw it.
      if (code != 0 && code != LMDBException.NOTFOUND) {
        throw new LMDBException("mdb_get failed with code " + code, code);
      }
      return code == 0 ? value.output() : null;
    }

    @Override
    public void refresh() {
      txn.reset();
      txn.renew();
    }

    @Override
    public void close() {
      txn.close();
    }
  }

  /**
   * A cursor skips the descent if the key is on its page, and loses time by looking if it is not.
   */
  private final class CursorReader implements Reader {
    private final Transaction txn = env.createReadTransaction();
    private final org.fusesource.lmdbjni.Cursor cursor = database.openCursor(txn);
    private final JniBuffer key = new JniBuffer();
    private final JniBuffer value = new JniBuffer();

    @Override
    public MutableDirectBuffer key(int length) {
      return key.input(length);
    }

    @Override
    public @Nullable DirectBuffer get() {
      return cursor.seekPosition(key.jni, value.jni, SeekOp.KEY) == 0 ? value.output() : null;
    }

    @Override
    public void refresh() {
      txn.reset();
      txn.renew();
      cursor.renew(txn);
    }

    @Override
    public void close() {
      cursor.close();
      txn.close();
    }
  }

  private final class JniCursor implements Cursor {
    private final Transaction txn = env.createReadTransaction();
    private final org.fusesource.lmdbjni.Cursor cursor = database.openCursor(txn);
    private final JniBuffer key = new JniBuffer();
    private final JniBuffer value = new JniBuffer();

    @Override
    public boolean first() {
      return move(GetOp.FIRST);
    }

    @Override
    public boolean next() {
      return move(GetOp.NEXT);
    }

    @Override
    public boolean last() {
      return move(GetOp.LAST);
    }

    @Override
    public boolean previous() {
      return move(GetOp.PREV);
    }

    @Override
    public MutableDirectBuffer target(int length) {
      return key.input(length);
    }

    @Override
    public boolean seek() {
      return cursor.seekPosition(key.jni, value.jni, SeekOp.RANGE) == 0;
    }

    @Override
    public void refresh() {
      txn.reset();
      txn.renew();
      cursor.renew(txn);
    }

    @Override
    public DirectBuffer key() {
      return key.output();
    }

    @Override
    public DirectBuffer value() {
      return value.output();
    }

    @Override
    public void close() {
      cursor.close();
      txn.close();
    }

    private boolean move(GetOp op) {
      return cursor.position(key.jni, value.jni, op) == 0;
    }
  }

  private record Batch(Transaction txn, org.fusesource.lmdbjni.Cursor cursor) {}

  private final class JniWriter implements Writer {
    private final int flags;
    private final JniBuffer key = new JniBuffer();
    private final JniBuffer value = new JniBuffer();
    private @Nullable Batch batch;

    JniWriter(int flags) {
      this.flags = flags;
    }

    @Override
    public MutableDirectBuffer key(int length) {
      return key.input(length);
    }

    @Override
    public MutableDirectBuffer value(int length) {
      return value.input(length);
    }

    @Override
    public void put() {
      // This overload returns LMDB's error where the others throw it.
      int code = batch().cursor().put(key.jni, value.jni, flags);
      if (code != 0) {
        throw new LMDBException("mdb_cursor_put returned " + code, code);
      }
    }

    @Override
    public void delete() {
      database.delete(batch().txn(), key.jni);
    }

    @Override
    public void commit() {
      end(Transaction::commit);
    }

    @Override
    public void close() {
      end(Transaction::abort);
    }

    private Batch batch() {
      if (batch == null) {
        Transaction txn = env.createWriteTransaction();
        batch = new Batch(txn, database.openCursor(txn));
      }
      return batch;
    }

    private void end(Consumer<Transaction> ending) {
      if (batch != null) {
        Batch ended = batch;
        batch = null;
        ended.cursor().close();
        ending.accept(ended.txn());
      }
    }
  }
}
