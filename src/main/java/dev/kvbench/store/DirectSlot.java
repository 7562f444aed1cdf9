package dev.kvbench.store;

import java.nio.ByteBuffer;
import org.agrona.DirectBuffer;
import org.agrona.MutableDirectBuffer;
import org.agrona.concurrent.UnsafeBuffer;

/** A reused key or value in native memory, for a library that takes an address. */
public final class DirectSlot {
  private ByteBuffer memory = ByteBuffer.allocateDirect(0);
  private final UnsafeBuffer buffer = new UnsafeBuffer(memory);

  public MutableDirectBuffer reuse(int length) {
    if (length != buffer.capacity()) {
      if (length > memory.capacity()) {
        memory = ByteBuffer.allocateDirect(length);
      }
      buffer.wrap(memory.limit(length), 0, length);
    }
    return buffer;
  }

  public DirectBuffer buffer() {
    return buffer;
  }

  /** The same bytes, from position 0 to the limit. */
  public ByteBuffer byteBuffer() {
    return memory;
  }

  public long address() {
    return buffer.addressOffset();
  }

  public int length() {
    return buffer.capacity();
  }
}
