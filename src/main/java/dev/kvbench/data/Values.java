package dev.kvbench.data;

import static java.nio.ByteOrder.LITTLE_ENDIAN;

import org.agrona.DirectBuffer;
import org.agrona.MutableDirectBuffer;

/**
 * The value of each entry, in each of its versions; a load writes version 0. Values of 8 bytes or
 * more all differ and tell their version, so a mix-up or a stale one shows.
 */
public final class Values {
  /** What {@link #versionOf} says of bytes that were never written for that entry. */
  public static final long NO_VERSION = -1;

  /** Far more than a run writes, and so few of 2^64 that wrong bytes do not pass for one. */
  public static final long MAX_VERSION = 1L << 40;

  private static final int PAGE = 4096;

  private final int size;
  private final int randomBytes;
  private final long seed;
  private final Filler filler;

  /** The last {@code compressible} percent of a value is zeros, but never its first 8 bytes. */
  Values(int size, int compressible, long seed) {
    this.size = size;
    this.randomBytes =
        Math.max(Math.min(size, Long.BYTES), (int) ((long) size * (100 - compressible) / 100));
    this.seed = seed;
    this.filler = new Filler(~seed, randomBytes);
  }

  public int size() {
    return size;
  }

  public void write(long id, MutableDirectBuffer value) {
    write(id, 0, value);
  }

  public void write(long id, long version, MutableDirectBuffer value) {
    filler.fill(value, 0, randomBytes, Mixer.mix(seed, id) + version * Mixer.SPREAD);
    if (randomBytes < size) {
      value.setMemory(randomBytes, size - randomBytes, (byte) 0);
    }
  }

  /** Reads and checks what every read must touch: both ends, and a word in each 4 KB between. */
  public long versionOf(long id, DirectBuffer value) {
    if (value.capacity() != size) {
      return NO_VERSION;
    }
    long tag = value.getLong(0, LITTLE_ENDIAN) ^ filler.wordAt(0, 0);
    long version = (tag - Mixer.mix(seed, id)) * Mixer.UNSPREAD;
    boolean whole =
        value.getByte(size - 1) == (byte) (wordAt((size - 1) & ~7, tag) >>> lastShift());
    for (int at = PAGE; at + Long.BYTES <= size; at += PAGE) {
      whole &= value.getLong(at, LITTLE_ENDIAN) == wordAt(at, tag);
    }
    return whole && version >= 0 && version <= MAX_VERSION ? version : NO_VERSION;
  }

  private int lastShift() {
    return ((size - 1) & 7) * Byte.SIZE;
  }

  private long wordAt(int at, long tag) {
    int random = Math.min(Long.BYTES, randomBytes - at);
    return random <= 0 ? 0 : filler.wordAt(at, tag) & (-1L >>> (Long.SIZE - random * Byte.SIZE));
  }
}
