package dev.kvbench.stores.rocksdb;

import dev.kvbench.store.BatchReader;
import dev.kvbench.store.DirectSlot;
import dev.kvbench.store.StoreConfig;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import org.agrona.DirectBuffer;
import org.agrona.MutableDirectBuffer;
import org.agrona.concurrent.UnsafeBuffer;
import org.jspecify.annotations.Nullable;
import org.rocksdb.ByteBufferGetStatus;
import org.rocksdb.ColumnFamilyHandle;
import org.rocksdb.ReadOptions;
import org.rocksdb.RocksDB;
import org.rocksdb.RocksDBException;
import org.rocksdb.Status;

/** RocksDB's MultiGet, into reused buffers. */
final class RocksBatchReader implements BatchReader {

  private final RocksDB db;
  private final List<ColumnFamilyHandle> family;
  private final ReadOptions options;
  private final int valueSize;
  private final List<DirectSlot> slots = new ArrayList<>();
  private final List<ByteBuffer> keys = new ArrayList<>();
  private final List<ByteBuffer> values = new ArrayList<>();
  private final UnsafeBuffer value = new UnsafeBuffer();
  private List<ByteBufferGetStatus> found = List.of();

  RocksBatchReader(RocksDB db, ColumnFamilyHandle family, ReadOptions options, StoreConfig config) {
    this.db = db;
    this.family = List.of(family);
    this.options = options;
    this.valueSize = config.valueSize();
  }

  @Override
  public MutableDirectBuffer key(int place, int length) {
    if (place == slots.size()) {
      slots.add(new DirectSlot());
      values.add(ByteBuffer.allocateDirect(valueSize));
    }
    return slots.get(place).reuse(length);
  }

  @Override
  public void fetch(int count) {
    keys.clear();
    for (int place = 0; place < count; place++) {
      keys.add(slots.get(place).byteBuffer().rewind());
      values.get(place).clear();
    }
    try {
      found =
          db.multiGetByteBuffers(
              options, family, keys, count == values.size() ? values : values.subList(0, count));
    } catch (RocksDBException e) {
      throw new IllegalStateException(e);
    }
    if (grew(count)) {
      fetch(count);
    }
  }

  @Override
  public @Nullable DirectBuffer value(int place) {
    ByteBufferGetStatus one = found.get(place);
    if (one.status.getCode() == Status.Code.NotFound) {
      return null;
    }
    if (one.status.getCode() != Status.Code.Ok) {
      throw new IllegalStateException(new RocksDBException(one.status));
    }
    value.wrap(values.get(place), 0, one.requiredSize);
    return value;
  }

  /** Grows each buffer that was too short, and says whether any was. */
  private boolean grew(int count) {
    boolean grew = false;
    for (int place = 0; place < count; place++) {
      if (found.get(place).requiredSize > values.get(place).capacity()) {
        values.set(place, ByteBuffer.allocateDirect(found.get(place).requiredSize));
        grew = true;
      }
    }
    return grew;
  }
}
