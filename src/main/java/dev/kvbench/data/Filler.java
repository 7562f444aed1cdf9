package dev.kvbench.data;

import static java.nio.ByteOrder.LITTLE_ENDIAN;

import java.util.stream.LongStream;
import org.agrona.MutableDirectBuffer;

/**
 * Fills buffers with bytes that no compressor shrinks, at a load and a store per word.
 *
 * <p>Slices of a shared random pool would be as cheap, but they overlap, and a compressor with a
 * wide window finds that. Here a fixed random pad is XORed with a tag of the entry's own.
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
    int words = to >>> 3;
    for (int word = from >>> 3; word < words; word++) {
      buffer.putLong(word << 3, pad[word] ^ tag, LITTLE_ENDIAN);
    }
    long rest = pad[words] ^ tag;
    for (int at = words << 3; at < to; at++, rest >>>= 8) {
      buffer.putByte(at, (byte) rest);
    }
  }
}
