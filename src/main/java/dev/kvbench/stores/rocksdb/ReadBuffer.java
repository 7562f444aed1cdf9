package dev.kvbench.stores.rocksdb;

import org.agrona.DirectBuffer;
import org.agrona.concurrent.UnsafeBuffer;

/** A reused array that RocksDB copies into, which spares a new array for every read. */
final class ReadBuffer {
  private byte[] array;
  private final UnsafeBuffer view = new UnsafeBuffer();

  ReadBuffer(int expectedLength) {
    array = new byte[expectedLength];
  }

  byte[] array() {
    return array;
  }

  /** Grows the array if a read of this length was cut short, and says so: it must be repeated. */
  boolean grewFor(int length) {
    if (length <= array.length) {
      return false;
    }
    array = new byte[length];
    return true;
  }

  DirectBuffer show(int length) {
    view.wrap(array, 0, length);
    return view;
  }
}
