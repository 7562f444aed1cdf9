package dev.kvbench.stores.bridge;

import dev.kvbench.model.Limits;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import org.agrona.DirectBuffer;
import org.agrona.MutableDirectBuffer;
import org.agrona.UnsafeApi;
import org.agrona.concurrent.UnsafeBuffer;

/** An array of {@code kv_entry}, and the bytes that Java's entries point to. */
final class Entries {
  static final int KEY = 0;
  static final int VALUE = 2 * Long.BYTES;
  static final int ENTRY_BYTES = 4 * Long.BYTES;

  private static final int MAX_COUNT = 512;

  /** A block crosses at this many bytes, while they are still in the CPU's cache. */
  private static final int FULL_BYTES = 64 << 10;

  private final UnsafeBuffer entries =
      new UnsafeBuffer(ByteBuffer.allocateDirect(MAX_COUNT * ENTRY_BYTES));
  private final List<UnsafeBuffer> outgrown = new ArrayList<>();
  private final UnsafeBuffer key = new UnsafeBuffer();
  private final UnsafeBuffer value = new UnsafeBuffer();
  private UnsafeBuffer bytes = new UnsafeBuffer(ByteBuffer.allocateDirect(0));
  private int used;
  private int count;

  /** Shows the key or the value of the entry at an address. */
  static DirectBuffer show(long entry, int field, UnsafeBuffer view) {
    view.wrap(
        UnsafeApi.getLong(entry + field), (int) UnsafeApi.getLong(entry + field + Long.BYTES));
    return view;
  }

  MutableDirectBuffer key(int length) {
    return allocate(length, key);
  }

  MutableDirectBuffer value(int length) {
    return allocate(length, value);
  }

  /** Adds the last key, with the last value or as one to delete. */
  void add(boolean deletes) {
    int at = count++ * ENTRY_BYTES;
    entries.putLong(at + KEY, key.addressOffset());
    entries.putLong(at + KEY + Long.BYTES, key.capacity());
    entries.putLong(at + VALUE, value.addressOffset());
    entries.putLong(at + VALUE + Long.BYTES, deletes ? Bridge.DELETE : value.capacity());
  }

  boolean full() {
    return count == MAX_COUNT || used >= FULL_BYTES;
  }

  long address() {
    return entries.addressOffset();
  }

  int count() {
    return count;
  }

  void clear() {
    used = 0;
    count = 0;
    outgrown.clear();
  }

  private MutableDirectBuffer allocate(int length, UnsafeBuffer view) {
    if (length > bytes.capacity() - used) {
      // Earlier entries point into the old one.
      outgrown.add(bytes);
      bytes =
          new UnsafeBuffer(ByteBuffer.allocateDirect(2 * FULL_BYTES + length + Limits.KEY_BYTES));
      used = 0;
    }
    view.wrap(bytes.addressOffset() + used, length);
    used += length;
    return view;
  }
}
