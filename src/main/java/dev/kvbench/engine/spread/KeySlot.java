package dev.kvbench.engine.spread;

import java.util.Arrays;
import net.openhft.hashing.LongHashFunction;
import org.agrona.DirectBuffer;
import org.agrona.MutableDirectBuffer;
import org.agrona.concurrent.UnsafeBuffer;

/** A key that is held until it is known which instance it goes to. */
final class KeySlot {
  private static final LongHashFunction HASH = LongHashFunction.xx();

  private byte[] bytes = new byte[1];
  private final UnsafeBuffer view = new UnsafeBuffer(bytes);

  MutableDirectBuffer reuse(int length) {
    if (length > bytes.length) {
      bytes = new byte[length];
    }
    view.wrap(bytes, 0, length);
    return view;
  }

  void set(DirectBuffer key) {
    reuse(key.capacity()).putBytes(0, key, 0, key.capacity());
  }

  DirectBuffer buffer() {
    return view;
  }

  int length() {
    return view.capacity();
  }

  int placeAmong(int instances) {
    return Math.floorMod(HASH.hashBytes(bytes, 0, length()), instances);
  }

  void copyTo(MutableDirectBuffer key) {
    key.putBytes(0, bytes, 0, length());
  }

  int compareTo(KeySlot other) {
    return Arrays.compareUnsigned(bytes, 0, length(), other.bytes, 0, other.length());
  }
}
