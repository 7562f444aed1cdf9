package dev.kvbench.engine.bulk;

import java.util.zip.CRC32;
import net.openhft.hashing.LongHashFunction;
import org.agrona.DirectBuffer;

/** A checksum over the bytes that a read pass gets. It depends on their order. */
sealed interface Digest {
  void add(DirectBuffer bytes);

  long value();

  /** Whether a scan shows it the keys as well as the values. */
  default boolean readsKeys() {
    return true;
  }

  private static long fold(long checksum, long word) {
    return Long.rotateLeft(checksum * 0x9E3779B97F4A7C15L, 29) + word;
  }

  /**
   * Reads both ends of a value and a word in each 4 KB between. Without that, a store that returns
   * a pointer would never fetch the pages that a copying store pays for.
   */
  final class Touch implements Digest {
    private static final int PAGE = 4096;

    private long checksum;

    @Override
    public void add(DirectBuffer bytes) {
      int length = bytes.capacity();
      int lastWord = length - Long.BYTES;
      long touched = length;
      if (lastWord < 0) {
        for (int at = 0; at < length; at++) {
          touched = touched << 8 | (bytes.getByte(at) & 0xFF);
        }
      } else {
        touched += bytes.getLong(0);
        for (int at = PAGE; at < lastWord; at += PAGE) {
          touched = fold(touched, bytes.getLong(at));
        }
        touched = fold(touched, bytes.getLong(lastWord));
      }
      checksum = fold(checksum, touched);
    }

    @Override
    public long value() {
      return checksum;
    }

    @Override
    public boolean readsKeys() {
      return false;
    }
  }

  final class Crc32 implements Digest {
    private final CRC32 crc = new CRC32();
    private final NativeWindow window = new NativeWindow();

    @Override
    public void add(DirectBuffer bytes) {
      byte[] array = bytes.byteArray();
      if (array == null) {
        crc.update(window.over(bytes));
      } else {
        crc.update(array, bytes.wrapAdjustment(), bytes.capacity());
      }
    }

    @Override
    public long value() {
      return crc.getValue();
    }
  }

  final class Xxh64 implements Digest {
    private static final LongHashFunction XXH64 = LongHashFunction.xx();

    private long checksum;

    @Override
    public void add(DirectBuffer bytes) {
      byte[] array = bytes.byteArray();
      long hash =
          array == null
              ? XXH64.hashMemory(bytes.addressOffset(), bytes.capacity())
              : XXH64.hashBytes(array, bytes.wrapAdjustment(), bytes.capacity());
      checksum = fold(checksum, hash);
    }

    @Override
    public long value() {
      return checksum;
    }
  }
}
