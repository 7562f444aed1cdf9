package dev.kvbench.data;

import static java.nio.ByteOrder.LITTLE_ENDIAN;

import java.nio.ByteOrder;
import java.util.stream.LongStream;
import org.agrona.MutableDirectBuffer;
import org.agrona.UnsafeApi;

/**
 * Fills buffers with incompressible bytes, using one read and one write for each word.
 *
 * <p>Slices of a shared random pool would be as cheap, but they overlap, and a compressor with a
 * wide window finds that. Here a fixed random pad is XORed with a tag that differs for each entry.
 */
final class Filler {
  private final long[] pad;

  Filler(long seed, int maxLength) {
    pad = LongStream.rangeClosed(0, maxLength / Long.BYTES).map(i -> Mixer.mix(seed, i)).toArray();
  }

  /** The word that {@link #fill} writes at a multiple of 8. */
  long wordAt(int at, long tag) {
    return pad[at >>> 3] ^ tag;
  }

  /** Writes the bytes from {@code from}, a multiple of 8, up to {@code to}. */
  void fill(MutableDirectBuffer buffer, int from, int to, long tag) {
    buffer.boundsCheck(from, to - from);
    byte[] array = buffer.byteArray();
    long start = buffer.addressOffset();
    int words = to >>> 3;
    // Each kind of memory has its own loop without bounds checks, which the JIT compiles well.
    if (array == null) {
      for (int word = from >>> 3; word < words; word++) {
        UnsafeApi.putLong(start + ((long) word << 3), littleEndian(pad[word] ^ tag));
      }
    } else {
      for (int word = from >>> 3; word < words; word++) {
        UnsafeApi.putLong(array, start + ((long) word << 3), littleEndian(pad[word] ^ tag));
      }
    }
    long rest = pad[words] ^ tag;
    int at = words << 3;
    if (to - at >= Integer.BYTES) {
      buffer.putInt(at, (int) rest, LITTLE_ENDIAN);
      at += Integer.BYTES;
      rest >>>= Integer.SIZE;
    }
    for (; at < to; at++, rest >>>= 8) {
      buffer.putByte(at, (byte) rest);
    }
  }

  private static long littleEndian(long word) {
    return ByteOrder.nativeOrder() == LITTLE_ENDIAN ? word : Long.reverseBytes(word);
  }
}
