package dev.kvbench.stores.rocksdb;

import dev.kvbench.store.DirectSlot;
import dev.kvbench.store.HeapSlot;
import dev.kvbench.store.Writer;
import org.agrona.DirectBuffer;
import org.agrona.MutableDirectBuffer;
import org.rocksdb.ColumnFamilyHandle;
import org.rocksdb.RocksDB;
import org.rocksdb.RocksDBException;
import org.rocksdb.WriteBatch;
import org.rocksdb.WriteOptions;

/** Collects changes in a batch. RocksDB joins the batches of several threads into one commit. */
final class RocksWriter implements Writer {
  private final WriteBatch batch = new WriteBatch();
  private final DirectSlot key = new DirectSlot();
  private final DirectSlot value = new DirectSlot();
  private final HeapSlot start = new HeapSlot();
  private final HeapSlot end = new HeapSlot();
  private final RocksDB db;
  private final ColumnFamilyHandle family;
  private final WriteOptions writeOptions;

  /** With manual_wal_flush, a write that is not synced stays in memory until the log is flushed. */
  private final boolean flushesLog;

  RocksWriter(
      RocksDB db, ColumnFamilyHandle family, WriteOptions writeOptions, boolean flushesLog) {
    this.flushesLog = flushesLog;
    this.db = db;
    this.family = family;
    this.writeOptions = writeOptions;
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
    try {
      batch.put(family, key.byteBuffer().rewind(), value.byteBuffer().rewind());
    } catch (RocksDBException e) {
      throw new IllegalStateException(e);
    }
  }

  @Override
  public void delete() {
    try {
      batch.delete(family, key.byteBuffer().rewind());
    } catch (RocksDBException e) {
      throw new IllegalStateException(e);
    }
  }

  @Override
  public boolean deleteRange(DirectBuffer from, DirectBuffer to) {
    from.getBytes(0, start.reuse(from.capacity()), 0, from.capacity());
    to.getBytes(0, end.reuse(to.capacity()), 0, to.capacity());
    try {
      batch.deleteRange(family, start.array(), end.array());
      return true;
    } catch (RocksDBException e) {
      throw new IllegalStateException(e);
    }
  }

  @Override
  public void commit() {
    try {
      db.write(writeOptions, batch);
      batch.clear();
      if (flushesLog) {
        db.flushWal(false);
      }
    } catch (RocksDBException e) {
      throw new IllegalStateException(e);
    }
  }

  @Override
  public void close() {
    batch.close();
  }
}
