package dev.kvbench.stores.rocksdb;

import dev.kvbench.store.Cursor;
import dev.kvbench.store.HeapSlot;
import dev.kvbench.store.StoreConfig;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.agrona.DirectBuffer;
import org.agrona.MutableDirectBuffer;
import org.rocksdb.RocksDBException;
import org.rocksdb.RocksIterator;

/** A RocksDB iterator, which copies into reused arrays. */
final class RocksCursor implements Cursor {
  /** Older versions make a new array for each key and value. */
  private static final boolean FILLS_ARRAYS =
      Stream.of(RocksIterator.class.getMethods())
          .anyMatch(
              method ->
                  method.getName().equals("key")
                      && List.of(method.getParameterTypes()).equals(List.of(byte[].class)));

  private final Supplier<RocksIterator> iterators;
  private final boolean refreshes;
  private final HeapSlot madeKey = new HeapSlot();
  private final HeapSlot madeValue = new HeapSlot();
  private final HeapSlot target = new HeapSlot();
  private final ReadBuffer key;
  private final ReadBuffer value;

  private RocksIterator iterator;

  /** Unless it {@code refreshes} its iterator, it makes a new one for each view. */
  RocksCursor(Supplier<RocksIterator> iterators, boolean refreshes, StoreConfig config) {
    this.iterators = iterators;
    this.refreshes = refreshes;
    this.iterator = iterators.get();
    this.key = new ReadBuffer(config.keySize());
    this.value = new ReadBuffer(config.valueSize());
  }

  @Override
  public boolean first() {
    iterator.seekToFirst();
    return arrived();
  }

  @Override
  public boolean next() {
    iterator.next();
    return arrived();
  }

  @Override
  public boolean last() {
    iterator.seekToLast();
    return arrived();
  }

  @Override
  public boolean previous() {
    iterator.prev();
    return arrived();
  }

  @Override
  public MutableDirectBuffer target(int length) {
    return target.reuse(length);
  }

  @Override
  public boolean seek() {
    iterator.seek(target.array());
    return arrived();
  }

  @Override
  public void refresh() {
    if (!refreshes) {
      iterator.close();
      iterator = iterators.get();
      return;
    }
    try {
      iterator.refresh();
    } catch (RocksDBException e) {
      throw new IllegalStateException(e);
    }
  }

  @Override
  public DirectBuffer key() {
    if (!FILLS_ARRAYS) {
      return madeKey.show(iterator.key());
    }
    int length = iterator.key(key.array());
    return key.grewFor(length) ? key() : key.show(length);
  }

  @Override
  public DirectBuffer value() {
    if (!FILLS_ARRAYS) {
      return madeValue.show(iterator.value());
    }
    int length = iterator.value(value.array());
    return value.grewFor(length) ? value() : value.show(length);
  }

  @Override
  public void close() {
    iterator.close();
  }

  private boolean arrived() {
    if (iterator.isValid()) {
      return true;
    }
    try {
      iterator.status();
      return false;
    } catch (RocksDBException e) {
      throw new IllegalStateException(e);
    }
  }
}
