package dev.kvbench.stores.lmdb.lmdbjava;

import dev.kvbench.store.Cursor;
import dev.kvbench.store.DirectSlot;
import dev.kvbench.store.Reader;
import dev.kvbench.store.Store;
import dev.kvbench.store.StoreConfig;
import dev.kvbench.store.Writer;
import dev.kvbench.stores.lmdb.Lmdb;
import java.nio.file.Path;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;
import org.agrona.DirectBuffer;
import org.agrona.MutableDirectBuffer;
import org.agrona.concurrent.UnsafeBuffer;
import org.jspecify.annotations.Nullable;
import org.lmdbjava.BufferProxy;
import org.lmdbjava.CopyFlags;
import org.lmdbjava.Dbi;
import org.lmdbjava.DbiFlags;
import org.lmdbjava.Env;
import org.lmdbjava.EnvFlags;
import org.lmdbjava.GetOp;
import org.lmdbjava.PutFlags;
import org.lmdbjava.Txn;

/** An lmdbjava environment whose buffers are of type {@code T}. */
final class LmdbJavaStore<T> implements Store {
  private final Env<T> env;
  private final int envFlags;
  private final Dbi<T> dbi;
  private final Function<DirectSlot, T> toLmdb;
  private final BiFunction<T, UnsafeBuffer, DirectBuffer> fromLmdb;

  /** {@code fromLmdb} shows a returned buffer, in the spare view if it needs one. */
  LmdbJavaStore(
      Path directory,
      StoreConfig config,
      BufferProxy<T> proxy,
      Function<DirectSlot, T> toLmdb,
      BiFunction<T, UnsafeBuffer, DirectBuffer> fromLmdb) {
    this.envFlags = Lmdb.envFlags(config);
    EnvFlags[] flags =
        Stream.of(EnvFlags.values())
            .filter(flag -> (envFlags & flag.getMask()) != 0)
            .toArray(EnvFlags[]::new);
    this.env =
        Env.create(proxy)
            .setMapSize(Lmdb.mapSize(config))
            .setMaxReaders(Lmdb.readerSlots(config))
            .open(directory.toFile(), Lmdb.FILE_MODE, flags);
    this.dbi = env.openDbi((byte[]) null, DbiFlags.MDB_CREATE);
    this.toLmdb = toLmdb;
    this.fromLmdb = fromLmdb;
  }

  @Override
  public Reader reader() {
    return new LmdbReader();
  }

  @Override
  public Reader nearbyReader() {
    return new CursorReader();
  }

  @Override
  public Cursor cursor() {
    return new LmdbCursor();
  }

  @Override
  public Writer writer() {
    return new LmdbWriter();
  }

  @Override
  public Writer appender() {
    return new LmdbWriter(PutFlags.MDB_APPEND);
  }

  @Override
  public Map<String, String> effectiveSettings() {
    // The flags are those that it was opened with, and are not read back.
    return Lmdb.effectiveSettings(envFlags, env.info().maxReaders);
  }

  @Override
  public void close() {
    env.close();
  }

  void copyCompacted(Path into) {
    env.copy(into.toFile(), CopyFlags.MDB_CP_COMPACT);
  }

  private final class LmdbReader implements Reader {
    private final Txn<T> txn = env.txnRead();
    private final DirectSlot key = new DirectSlot();
    private final UnsafeBuffer value = new UnsafeBuffer();

    @Override
    public MutableDirectBuffer key(int length) {
      return key.reuse(length);
    }

    @Override
    public @Nullable DirectBuffer get() {
      T found = dbi.get(txn, toLmdb.apply(key));
      return found == null ? null : fromLmdb.apply(found, value);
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
    private final Txn<T> txn = env.txnRead();
    private final org.lmdbjava.Cursor<T> cursor = dbi.openCursor(txn);
    private final DirectSlot key = new DirectSlot();
    private final UnsafeBuffer value = new UnsafeBuffer();

    @Override
    public MutableDirectBuffer key(int length) {
      return key.reuse(length);
    }

    @Override
    public @Nullable DirectBuffer get() {
      return cursor.get(toLmdb.apply(key), GetOp.MDB_SET_KEY)
          ? fromLmdb.apply(cursor.val(), value)
          : null;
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

  private final class LmdbCursor implements Cursor {
    private final Txn<T> txn = env.txnRead();
    private final org.lmdbjava.Cursor<T> cursor = dbi.openCursor(txn);
    private final DirectSlot target = new DirectSlot();
    private final UnsafeBuffer key = new UnsafeBuffer();
    private final UnsafeBuffer value = new UnsafeBuffer();

    @Override
    public boolean first() {
      return cursor.first();
    }

    @Override
    public boolean next() {
      return cursor.next();
    }

    @Override
    public boolean last() {
      return cursor.last();
    }

    @Override
    public boolean previous() {
      return cursor.prev();
    }

    @Override
    public MutableDirectBuffer target(int length) {
      return target.reuse(length);
    }

    @Override
    public boolean seek() {
      return cursor.get(toLmdb.apply(target), GetOp.MDB_SET_RANGE);
    }

    @Override
    public void refresh() {
      txn.reset();
      txn.renew();
      cursor.renew(txn);
    }

    @Override
    public DirectBuffer key() {
      return fromLmdb.apply(cursor.key(), key);
    }

    @Override
    public DirectBuffer value() {
      return fromLmdb.apply(cursor.val(), value);
    }

    @Override
    public void close() {
      cursor.close();
      txn.close();
    }
  }

  private record Batch<T>(Txn<T> txn, org.lmdbjava.Cursor<T> cursor) {}

  private final class LmdbWriter implements Writer {
    private final PutFlags[] flags;
    private final DirectSlot key = new DirectSlot();
    private final DirectSlot value = new DirectSlot();
    private @Nullable Batch<T> batch;

    LmdbWriter(PutFlags... flags) {
      this.flags = flags;
    }

    @Override
    public MutableDirectBuffer key(int length) {
      return key.reuse(length);
    }

    @Override
    public MutableDirectBuffer value(int length) {
      return value.reuse(length);
    }

    @Override
    public void put() {
      batch().cursor().put(toLmdb.apply(key), toLmdb.apply(value), flags);
    }

    @Override
    public void delete() {
      dbi.delete(batch().txn(), toLmdb.apply(key));
    }

    @Override
    public void commit() {
      end(Txn::commit);
    }

    @Override
    public void close() {
      end(Txn::abort);
    }

    private Batch<T> batch() {
      if (batch == null) {
        Txn<T> txn = env.txnWrite();
        batch = new Batch<>(txn, dbi.openCursor(txn));
      }
      return batch;
    }

    private void end(Consumer<Txn<T>> ending) {
      if (batch != null) {
        batch.cursor().close();
        try (Txn<T> txn = batch.txn()) {
          batch = null;
          ending.accept(txn);
        }
      }
    }
  }
}
