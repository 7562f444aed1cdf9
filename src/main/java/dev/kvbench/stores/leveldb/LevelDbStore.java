package dev.kvbench.stores.leveldb;

import dev.kvbench.store.Cursor;
import dev.kvbench.store.HeapSlot;
import dev.kvbench.store.Reader;
import dev.kvbench.store.Store;
import dev.kvbench.store.Writer;
import java.io.Closeable;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Map;
import java.util.NoSuchElementException;
import java.util.concurrent.locks.LockSupport;
import org.agrona.DirectBuffer;
import org.agrona.MutableDirectBuffer;
import org.fusesource.leveldbjni.JniDBFactory;
import org.iq80.leveldb.DB;
import org.iq80.leveldb.DBIterator;
import org.iq80.leveldb.ReadOptions;
import org.iq80.leveldb.WriteBatch;
import org.iq80.leveldb.WriteOptions;
import org.jspecify.annotations.Nullable;

/** An open LevelDB. */
final class LevelDbStore implements Store {
  private static final long POLL_NANOS = 2_000_000;

  /** The binding copies each argument to native memory; a pool spares it a malloc for each. */
  private static final int POOL_BYTES = 512 << 10;

  private final DB db;
  private final WriteOptions writeOptions;
  private final ReadOptions readOptions = new ReadOptions();

  private final ReadCompactions compactions;

  LevelDbStore(DB db, WriteOptions writeOptions, ReadCompactions compactions) {
    this.compactions = compactions;
    this.db = db;
    this.writeOptions = writeOptions;
  }

  @Override
  public Reader reader() {
    compactions.beforeReading();
    return new LevelReader();
  }

  @Override
  public Cursor cursor() {
    compactions.beforeReading();
    return new LevelCursor();
  }

  @Override
  public Writer writer() {
    compactions.allow();
    return new LevelWriter();
  }

  @Override
  public void settle() {
    compactions.allow();
    // There is no flush, but compacting a range below the keys does that and nothing else.
    byte[] lowest = {0};
    db.compactRange(lowest, lowest);
    while (Levels.needCompaction(db.getProperty("leveldb.sstables"))) {
      LockSupport.parkNanos(POLL_NANOS);
    }
  }

  @Override
  public void close() {
    compactions.allow();
    release(db);
  }

  void compactAll() {
    db.compactRange(null, null);
  }

  private static void release(Closeable resource) {
    try {
      resource.close();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private final class LevelReader implements Reader {
    private final HeapSlot key = new HeapSlot();
    private final HeapSlot value = new HeapSlot();

    LevelReader() {
      JniDBFactory.pushMemoryPool(POOL_BYTES);
    }

    @Override
    public MutableDirectBuffer key(int length) {
      return key.reuse(length);
    }

    @Override
    public @Nullable DirectBuffer get() {
      byte[] found = db.get(key.array(), readOptions);
      return found == null ? null : value.show(found);
    }

    @Override
    public void close() {
      JniDBFactory.popMemoryPool();
    }
  }

  private final class LevelCursor implements Cursor {
    private DBIterator iterator = db.iterator(readOptions);
    private final HeapSlot target = new HeapSlot();
    private final HeapSlot key = new HeapSlot();
    private final HeapSlot value = new HeapSlot();

    @Override
    public boolean first() {
      iterator.seekToFirst();
      return next();
    }

    @Override
    public boolean next() {
      return iterator.hasNext() && arrive(iterator.next());
    }

    @Override
    public boolean last() {
      iterator.seekToLast();
      // The iterator now stands on the last entry, which prev() would skip.
      return iterator.hasNext() && arrive(iterator.peekNext());
    }

    @Override
    public boolean previous() {
      // Asking hasPrev() first would cost two more native moves for every entry.
      try {
        return arrive(iterator.prev());
      } catch (NoSuchElementException beforeFirst) {
        return false;
      }
    }

    @Override
    public MutableDirectBuffer target(int length) {
      return target.reuse(length);
    }

    @Override
    public boolean seek() {
      iterator.seek(target.array());
      return next();
    }

    @Override
    public void refresh() {
      release(iterator);
      iterator = db.iterator(readOptions);
    }

    @Override
    public DirectBuffer key() {
      return key.buffer();
    }

    @Override
    public DirectBuffer value() {
      return value.buffer();
    }

    @Override
    public void close() {
      release(iterator);
    }

    private boolean arrive(Map.Entry<byte[], byte[]> entry) {
      key.show(entry.getKey());
      value.show(entry.getValue());
      return true;
    }
  }

  private final class LevelWriter implements Writer {
    private final HeapSlot key = new HeapSlot();
    private final HeapSlot value = new HeapSlot();
    private WriteBatch batch = db.createWriteBatch();

    LevelWriter() {
      JniDBFactory.pushMemoryPool(POOL_BYTES);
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
      batch.put(key.array(), value.array());
    }

    @Override
    public void delete() {
      batch.delete(key.array());
    }

    @Override
    public void commit() {
      db.write(batch, writeOptions);
      release(batch);
      batch = db.createWriteBatch();
    }

    @Override
    public void close() {
      release(batch);
      JniDBFactory.popMemoryPool();
    }
  }
}
