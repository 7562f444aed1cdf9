package dev.kvbench.engine.bulk;

import java.nio.Buffer;
import java.nio.ByteBuffer;
import org.agrona.BufferUtil;
import org.agrona.DirectBuffer;
import org.agrona.UnsafeApi;

/**
 * Shows native memory as a ByteBuffer, the only form in which {@code CRC32} takes it. Copying it to
 * an array would charge the zero-copy stores for a copy that they do not make.
 */
final class NativeWindow {
  private static final long CAPACITY_FIELD = capacityField();

  private final ByteBuffer window = ByteBuffer.allocateDirect(0);

  ByteBuffer over(DirectBuffer bytes) {
    UnsafeApi.putLong(window, BufferUtil.BYTE_BUFFER_ADDRESS_FIELD_OFFSET, bytes.addressOffset());
    UnsafeApi.putInt(window, CAPACITY_FIELD, bytes.capacity());
    return window.clear();
  }

  private static long capacityField() {
    try {
      return UnsafeApi.objectFieldOffset(Buffer.class.getDeclaredField("capacity"));
    } catch (NoSuchFieldException e) {
      throw new LinkageError("this JDK's Buffer has no capacity field", e);
    }
  }
}
