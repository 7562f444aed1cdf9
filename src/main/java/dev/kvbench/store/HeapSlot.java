package dev.kvbench.store;

import org.agrona.DirectBuffer;
import org.agrona.MutableDirectBuffer;
import org.agrona.concurrent.UnsafeBuffer;

/** A key or value for a library that takes and returns whole byte arrays. */
public final class HeapSlot {
  private byte[] array = new byte[0];
  private final UnsafeBuffer buffer = new UnsafeBuffer(array);

  /** Reuses the array while the length stays the same. For a library that copies from it. */
  public MutableDirectBuffer reuse(int length) {
    return length == array.length ? buffer : fresh(length);
  }

  /** Starts a new array. For a library that keeps the one it is given. */
  public MutableDirectBuffer fresh(int length) {
    return show(new byte[length]);
  }

  /** Shows an array that the library returned. */
  public MutableDirectBuffer show(byte[] bytes) {
    if (bytes != array) {
      array = bytes;
      buffer.wrap(bytes);
    }
    return buffer;
  }

  public DirectBuffer buffer() {
    return buffer;
  }

  public byte[] array() {
    return array;
  }
}
