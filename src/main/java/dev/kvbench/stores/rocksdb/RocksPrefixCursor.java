package dev.kvbench.stores.rocksdb;

import dev.kvbench.model.Limits;
import dev.kvbench.store.PrefixCursor;
import java.nio.ByteBuffer;
import java.util.function.Function;
import org.agrona.DirectBuffer;
import org.agrona.MutableDirectBuffer;
import org.agrona.concurrent.UnsafeBuffer;
import org.rocksdb.DirectSlice;
import org.rocksdb.ReadOptions;

/**
 * Gives the iterator the end of the prefix as its upper bound. It then steps over no tombstones
 * beyond the prefix, and uses a prefix filter where the options set one up.
 */
final class RocksPrefixCursor implements PrefixCursor {

  /** The iterator reads the bound from here at each seek. */
  private final ByteBuffer end = ByteBuffer.allocateDirect(Limits.KEY_BYTES + 1);

  private final DirectSlice bound = new DirectSlice(end, 0);
  private final ReadOptions options =
      new ReadOptions().setAutoPrefixMode(true).setIterateUpperBound(bound);
  private final RocksCursor cursor;
  private DirectBuffer target = new UnsafeBuffer();
  private boolean unbounded;

  RocksPrefixCursor(Function<ReadOptions, RocksCursor> cursors) {
    cursor = cursors.apply(options);
  }

  @Override
  public MutableDirectBuffer target(int length) {
    cursor.refresh();
    MutableDirectBuffer key = cursor.target(length);
    target = key;
    return key;
  }

  @Override
  public boolean seek(int prefixLength) {
    int length = prefixLength;
    while (length > 0 && target.getByte(length - 1) == (byte) 0xFF) {
      length--;
    }
    if (length == 0) {
      // No key sorts after this prefix, so the bound lies beyond the longest key.
      length = end.capacity();
      if (!unbounded) {
        new UnsafeBuffer(end).setMemory(0, length, (byte) 0xFF);
      }
      unbounded = true;
    } else {
      unbounded = false;
      target.getBytes(0, end, 0, length);
      end.put(length - 1, (byte) (target.getByte(length - 1) + 1));
    }
    bound.setLength(length);
    return cursor.seek();
  }

  @Override
  public boolean next() {
    return cursor.next();
  }

  @Override
  public DirectBuffer key() {
    return cursor.key();
  }

  @Override
  public DirectBuffer value() {
    return cursor.value();
  }

  @Override
  public void close() {
    try (bound;
        options) {
      cursor.close();
    }
  }
}
