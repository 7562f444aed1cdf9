package dev.kvbench.stores.bridge;

import java.nio.ByteBuffer;
import org.agrona.DirectBuffer;
import org.agrona.concurrent.UnsafeBuffer;

/** The {@code kv_entry} in which one thread gives the native side its argument, and is answered. */
final class Answer {
  private final UnsafeBuffer entry =
      new UnsafeBuffer(ByteBuffer.allocateDirect(Entries.ENTRY_BYTES));
  private final UnsafeBuffer view = new UnsafeBuffer();

  long address() {
    return entry.addressOffset();
  }

  /** Its address, once it holds a key or an array of entries. */
  long giving(long start, long size) {
    entry.putLong(Entries.KEY, start);
    entry.putLong(Entries.KEY + Long.BYTES, size);
    return address();
  }

  /** Returns a call's result, or throws the error or panic that it stands for. */
  long checked(long result) {
    if (result == Bridge.FAILED) {
      throw new IllegalStateException(value().getStringWithoutLengthUtf8(0, value().capacity()));
    }
    return result;
  }

  DirectBuffer value() {
    return Entries.show(address(), Entries.VALUE, view);
  }

  /** Where a scan's entries start. */
  long block() {
    return entry.getLong(Entries.VALUE);
  }
}
