package dev.kvbench.stores.leveldbjava;

import static java.util.Objects.requireNonNull;

import dev.kvbench.model.Limits;
import dev.kvbench.store.Cursor;
import dev.kvbench.store.HeapSlot;
import dev.kvbench.store.Reader;
import dev.kvbench.store.Store;
import dev.kvbench.store.Writer;
import dev.kvbench.stores.PrivateFields;
import java.util.Arrays;
import java.util.Map;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.LockSupport;
import org.agrona.DirectBuffer;
import org.agrona.MutableDirectBuffer;
import org.iq80.leveldb.Options;
import org.iq80.leveldb.ReadOptions;
import org.iq80.leveldb.WriteBatch;
import org.iq80.leveldb.WriteOptions;
import org.iq80.leveldb.impl.DbConstants;
import org.iq80.leveldb.impl.DbImpl;
import org.iq80.leveldb.impl.SeekingIteratorAdapter;
import org.iq80.leveldb.util.Slice;
import org.jspecify.annotations.Nullable;

/** An open database of the Java port. */
final class LevelDbJavaStore implements Store {
  private static final long POLL_NANOS = 2_000_000;

  private final DbImpl db;
  private final Options options;
  private final WriteOptions writeOptions;
  private final ReadOptions readOptions = new ReadOptions();

  private boolean readsMayCompact;
  private boolean suspended;

  LevelDbJavaStore(DbImpl db, Options options, WriteOptions writeOptions, boolean readsMayCompact) {
    this.db = db;
    this.options = options;
    this.writeOptions = writeOptions;
    this.readsMayCompact = readsMayCompact;
  }

  @Override
  public Reader reader() {
    beforeReading();
    return new PortReader();
  }

  @Override
  public Cursor cursor() {
    beforeReading();
    return new PortCursor();
  }

  @Override
  public Writer writer() {
    allowCompactions();
    return new PortWriter();
  }

  @Override
  public void settle() {
    allowCompactions();
    db.flushMemTable();
    while (compacting()) {
      db.checkBackgroundException();
      LockSupport.parkNanos(POLL_NANOS);
    }
  }

  /** The library turns compression off in its options if it finds no Snappy. */
  @Override
  public Map<String, String> effectiveSettings() {
    return Map.of(
        "compressionType",
        options.compressionType().name(),
        "writeBufferSize",
        String.valueOf(options.writeBufferSize()));
  }

  @Override
  public void close() {
    allowCompactions();
    db.close();
  }

  /** Merges each level into the next. The call for all levels at once is not implemented. */
  void compactAll() {
    settle();
    Slice afterEveryKey = new Slice(Limits.KEY_BYTES + 1);
    Arrays.fill(afterEveryKey.getRawArray(), (byte) 0xFF);
    for (int level = 0; level + 1 < DbConstants.NUM_LEVELS; level++) {
      db.compactRange(level, new Slice(0), afterEveryKey);
    }
    settle();
  }

  /**
   * No public call tells whether a compaction is pending. A compaction holds the library's lock
   * while it deletes its old tables and schedules the next one.
   */
  private boolean compacting() {
    Lock lock = (Lock) requireNonNull(PrivateFields.read(db, "mutex"));
    lock.lock();
    try {
      return PrivateFields.read(db, "backgroundCompaction") != null;
    } finally {
      lock.unlock();
    }
  }

  /** Lookups set off compactions, which would fall in the untimed check and count in no figure. */
  private synchronized void beforeReading() {
    if (!readsMayCompact && !suspended) {
      try {
        db.suspendCompactions();
        suspended = true;
      } catch (InterruptedException e) {
        Thread.currentThread().interrupt();
        throw new IllegalStateException(e);
      }
    }
  }

  private synchronized void allowCompactions() {
    readsMayCompact = true;
    if (suspended) {
      db.resumeCompactions();
      suspended = false;
    }
  }

  private final class PortReader implements Reader {
    private final HeapSlot key = new HeapSlot();
    private final HeapSlot value = new HeapSlot();

    @Override
    public MutableDirectBuffer key(int length) {
      return key.reuse(length);
    }

    @Override
    public @Nullable DirectBuffer get() {
      byte[] found = db.get(key.array(), readOptions);
      return found == null ? null : value.show(found);
    }
  }

  private final class PortCursor implements Cursor {
    private final HeapSlot target = new HeapSlot();
    private final HeapSlot key = new HeapSlot();
    private final HeapSlot value = new HeapSlot();
    private SeekingIteratorAdapter iterator = db.iterator(readOptions);
    private Map.Entry<byte[], byte[]> entry = Map.entry(key.array(), value.array());

    @Override
    public boolean first() {
      iterator.seekToFirst();
      return next();
    }

    @Override
    public boolean next() {
      if (!iterator.hasNext()) {
        return false;
      }
      entry = iterator.next();
      return true;
    }

    @Override
    public boolean last() {
      throw new UnsupportedOperationException("it has no reverse iterator");
    }

    @Override
    public boolean previous() {
      throw new UnsupportedOperationException("it has no reverse iterator");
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
      iterator.close();
      iterator = db.iterator(readOptions);
    }

    @Override
    public DirectBuffer key() {
      return key.show(entry.getKey());
    }

    @Override
    public DirectBuffer value() {
      return value.show(entry.getValue());
    }

    @Override
    public void close() {
      iterator.close();
    }
  }

  /** The write buffer keeps the arrays that it is given, so each entry gets new ones. */
  private final class PortWriter implements Writer {
    private final HeapSlot key = new HeapSlot();
    private final HeapSlot value = new HeapSlot();
    private WriteBatch batch = db.createWriteBatch();

    @Override
    public MutableDirectBuffer key(int length) {
      return key.fresh(length);
    }

    @Override
    public MutableDirectBuffer value(int length) {
      return value.fresh(length);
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
      batch = db.createWriteBatch();
    }
  }
}
