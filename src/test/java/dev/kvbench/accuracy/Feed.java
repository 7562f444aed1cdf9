package dev.kvbench.accuracy;

import dev.kvbench.data.Generator;
import dev.kvbench.spec.Order;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import org.agrona.BufferUtil;
import org.agrona.MutableDirectBuffer;
import org.agrona.UnsafeApi;
import org.agrona.concurrent.UnsafeBuffer;

/**
 * The generator's bytes for a hand-written loop, and the least that a read must do with a value.
 */
record Feed(Generator data, long batchSize) {
  static final int KEY = 32;
  static final int VALUE = 100;

  private static final int LAST_WORD = VALUE - Long.BYTES;

  long entries() {
    return data.entries();
  }

  boolean sequential() {
    return data.shape().order() == Order.SEQUENTIAL;
  }

  void lookup(long step, MutableDirectBuffer key) {
    data.keys().write(data.lookupOrder().rankAt(step), key);
  }

  void entry(long step, MutableDirectBuffer key, MutableDirectBuffer value) {
    value(key(step, key), value);
  }

  /** Returns the entry's rank. */
  long key(long step, MutableDirectBuffer key) {
    long rank = data.loadOrder().rankAt(step);
    data.keys().write(rank, key);
    return rank;
  }

  void value(long rank, MutableDirectBuffer value) {
    data.values().write(rank, 0, value);
  }

  /** What every read of all entries must return. */
  long expected() {
    UnsafeBuffer value = heap(VALUE);
    long sum = 0;
    for (long rank = 0; rank < entries(); rank++) {
      value(rank, value);
      sum += ends(value.byteArray());
    }
    return sum;
  }

  static UnsafeBuffer heap(int length) {
    return new UnsafeBuffer(new byte[length]);
  }

  static UnsafeBuffer direct(int length) {
    return new UnsafeBuffer(ByteBuffer.allocateDirect(length).order(ByteOrder.nativeOrder()));
  }

  static long ends(byte[] value) {
    return ends(value, value.length);
  }

  static long ends(byte[] value, int length) {
    long start = BufferUtil.ARRAY_BASE_OFFSET;
    return UnsafeApi.getLong(value, start) + UnsafeApi.getLong(value, start + length - Long.BYTES);
  }

  static long ends(long address) {
    return UnsafeApi.getLong(address) + UnsafeApi.getLong(address + LAST_WORD);
  }

  static long ends(ByteBuffer value) {
    return ends(BufferUtil.address(value));
  }
}
