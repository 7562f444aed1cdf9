package dev.kvbench.stores.lmdb.lwjgl;

import static org.lwjgl.system.MemoryUtil.NULL;

import dev.kvbench.store.Cursor;
import dev.kvbench.store.Reader;
import dev.kvbench.store.Store;
import dev.kvbench.store.StoreConfig;
import dev.kvbench.store.Writer;
import dev.kvbench.stores.lmdb.Lmdb;
import java.nio.IntBuffer;
import java.nio.file.Path;
import java.util.Map;
import java.util.function.ToIntFunction;
import org.agrona.DirectBuffer;
import org.agrona.MutableDirectBuffer;
import org.jspecify.annotations.Nullable;
import org.lwjgl.PointerBuffer;
import org.lwjgl.system.MemoryStack;
import org.lwjgl.util.lmdb.LMDB;

/** An LMDB environment, through LWJGL's one-to-one binding of the C API. */
final class LwjglStore implements Store {
  private final long env = handle(LMDB::mdb_env_create);
  private final int dbi;

  LwjglStore(Path directory, StoreConfig config) {
    check(LMDB.mdb_env_set_mapsize(env, Lmdb.mapSize(config)));
    check(LMDB.mdb_env_set_maxreaders(env, Lmdb.readerSlots(config)));
    check(LMDB.mdb_env_open(env, directory.toString(), Lmdb.envFlags(config), Lmdb.FILE_MODE));
    long txn = begin(LMDB.MDB_RDONLY);
    try (MemoryStack stack = MemoryStack.stackPush()) {
      IntBuffer out = stack.mallocInt(1);
      check(LMDB.mdb_dbi_open(txn, (CharSequence) null, 0, out));
      dbi = out.get(0);
    }
    check(LMDB.mdb_txn_commit(txn));
  }

  @Override
  public Reader reader() {
    return new LwjglReader();
  }

  @Override
  public Reader nearbyReader() {
    return new CursorReader();
  }

  @Override
  public Cursor cursor() {
    return new LwjglCursor();
  }

  @Override
  public Writer writer() {
    return new LwjglWriter(0);
  }

  @Override
  public Writer appender() {
    return new LwjglWriter(LMDB.MDB_APPEND);
  }

  @Override
  public Map<String, String> effectiveSettings() {
    int[] flags = new int[1];
    int[] readerSlots = new int[1];
    check(LMDB.mdb_env_get_flags(env, flags));
    check(LMDB.mdb_env_get_maxreaders(env, readerSlots));
    return Lmdb.effectiveSettings(flags[0], readerSlots[0]);
  }

  @Override
  public void close() {
    LMDB.mdb_env_close(env);
  }

  void copyCompacted(Path into) {
    check(LMDB.mdb_env_copy2(env, into.toString(), LMDB.MDB_CP_COMPACT));
  }

  private long begin(int flags) {
    return handle(out -> LMDB.mdb_txn_begin(env, NULL, flags, out));
  }

  private long openCursor(long txn) {
    return handle(out -> LMDB.mdb_cursor_open(txn, dbi, out));
  }

  private static long handle(ToIntFunction<PointerBuffer> call) {
    try (MemoryStack stack = MemoryStack.stackPush()) {
      PointerBuffer out = stack.mallocPointer(1);
      check(call.applyAsInt(out));
      return out.get(0);
    }
  }

  private static boolean found(int code) {
    if (code == LMDB.MDB_NOTFOUND) {
      return false;
    }
    check(code);
    return true;
  }

  private static void check(int code) {
    if (code != LMDB.MDB_SUCCESS) {
      throw new IllegalStateException(LMDB.mdb_strerror(code));
    }
  }

  private final class LwjglReader implements Reader {
    private final long txn = begin(LMDB.MDB_RDONLY);
    private final Val key = new Val();
    private final Val value = new Val();

    @Override
    public MutableDirectBuffer key(int length) {
      return key.input(length);
    }

    @Override
    public @Nullable DirectBuffer get() {
      return found(LMDB.mdb_get(txn, dbi, key.struct, value.struct)) ? value.output() : null;
    }

    @Override
    public void refresh() {
      LMDB.mdb_txn_reset(txn);
      check(LMDB.mdb_txn_renew(txn));
    }

    @Override
    public void close() {
      LMDB.mdb_txn_abort(txn);
    }
  }

  /**
   * A cursor skips the descent if the key is on its page, and loses time by looking if it is not.
   */
  private final class CursorReader implements Reader {
    private final long txn = begin(LMDB.MDB_RDONLY);
    private final long cursor = openCursor(txn);
    private final Val key = new Val();
    private final Val value = new Val();

    @Override
    public MutableDirectBuffer key(int length) {
      return key.input(length);
    }

    @Override
    public @Nullable DirectBuffer get() {
      return found(LMDB.mdb_cursor_get(cursor, key.struct, value.struct, LMDB.MDB_SET))
          ? value.output()
          : null;
    }

    @Override
    public void refresh() {
      LMDB.mdb_txn_reset(txn);
      check(LMDB.mdb_txn_renew(txn));
      check(LMDB.mdb_cursor_renew(txn, cursor));
    }

    @Override
    public void close() {
      LMDB.mdb_cursor_close(cursor);
      LMDB.mdb_txn_abort(txn);
    }
  }

  private final class LwjglCursor implements Cursor {
    private final long txn = begin(LMDB.MDB_RDONLY);
    private final long cursor = openCursor(txn);
    private final Val key = new Val();
    private final Val value = new Val();

    @Override
    public boolean first() {
      return move(LMDB.MDB_FIRST);
    }

    @Override
    public boolean next() {
      return move(LMDB.MDB_NEXT);
    }

    @Override
    public boolean last() {
      return move(LMDB.MDB_LAST);
    }

    @Override
    public boolean previous() {
      return move(LMDB.MDB_PREV);
    }

    @Override
    public MutableDirectBuffer target(int length) {
      return key.input(length);
    }

    @Override
    public boolean seek() {
      return move(LMDB.MDB_SET_RANGE);
    }

    @Override
    public void refresh() {
      LMDB.mdb_txn_reset(txn);
      check(LMDB.mdb_txn_renew(txn));
      check(LMDB.mdb_cursor_renew(txn, cursor));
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
      LMDB.mdb_cursor_close(cursor);
      LMDB.mdb_txn_abort(txn);
    }

    private boolean move(int op) {
      return found(LMDB.mdb_cursor_get(cursor, key.struct, value.struct, op));
    }
  }

  /** Ending a write transaction frees its cursor too. */
  private final class LwjglWriter implements Writer {
    private final int flags;
    private final Val key = new Val();
    private final Val value = new Val();
    private long txn = NULL;
    private long cursor = NULL;

    LwjglWriter(int flags) {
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
      beginIfNeeded();
      check(LMDB.mdb_cursor_put(cursor, key.struct, value.struct, flags));
    }

    @Override
    public void delete() {
      beginIfNeeded();
      found(LMDB.mdb_del(txn, dbi, key.struct, null));
    }

    @Override
    public void commit() {
      if (txn != NULL) {
        int code = LMDB.mdb_txn_commit(txn);
        txn = NULL;
        check(code);
      }
    }

    @Override
    public void close() {
      if (txn != NULL) {
        LMDB.mdb_txn_abort(txn);
        txn = NULL;
      }
    }

    private void beginIfNeeded() {
      if (txn == NULL) {
        txn = begin(0);
        cursor = openCursor(txn);
      }
    }
  }
}
