package dev.kvbench.data;

import static java.nio.ByteOrder.LITTLE_ENDIAN;

import dev.kvbench.spec.ValueSizes;
import org.agrona.DirectBuffer;
import org.agrona.MutableDirectBuffer;
import org.agrona.concurrent.UnsafeBuffer;
import org.jspecify.annotations.Nullable;

/**
 * The value of each entry, in each of its versions; a load writes version 0. Values of 8 bytes or
 * more all differ and tell their version, so a mix-up or a stale one shows.
 */
public final class Values {
  /** What {@link #versionOf} says of bytes that were never written for that entry. */
  public static final long NO_VERSION = -1;

  /** No run writes this many versions, and wrong bytes almost never decode to a smaller number. */
  public static final long MAX_VERSION = 1L << 40;

  private static final int PAGE = 4096;

  private final int largest;
  private final @Nullable SizeTable sizes;
  private final int compressible;
  private final long seed;
  private final Filler filler;

  /** The last {@code compressible} percent of a value is zeros, but never its first 8 bytes. */
  public Values(ValueSizes sizes, int compressible, long seed) {
    this.largest = sizes.largest();
    this.sizes = sizes.vary() ? new SizeTable(sizes) : null;
    this.compressible = compressible;
    this.seed = seed;
    this.filler = new Filler(~seed, randomBytes(largest));
  }

  /** An entry keeps its size in every version. */
  public int sizeOf(long id) {
    return sizes == null ? largest : sizes.sizeOf(id);
  }

  /** Fills the whole buffer. */
  public void write(long id, long version, MutableDirectBuffer value) {
    int size = value.capacity();
    int randomBytes = randomBytes(size);
    filler.fill(value, 0, randomBytes, Mixer.mix(seed, id) + version * Mixer.SPREAD);
    if (randomBytes < size) {
      value.setMemory(randomBytes, size - randomBytes, (byte) 0);
    }
  }

  /** Reads and checks what every read must touch: both ends, and a word in each 4 KB between. */
  public long versionOf(long id, DirectBuffer value) {
    if (value.capacity() != sizeOf(id)) {
      return NO_VERSION;
    }
    long tag = value.getLong(0, LITTLE_ENDIAN) ^ filler.wordAt(0, 0);
    long version = (tag - Mixer.mix(seed, id)) * Mixer.UNSPREAD;
    return endsAs(tag, value) && version >= 0 && version <= MAX_VERSION ? version : NO_VERSION;
  }

  /** The same check for version 0 of a value of any size, up to the largest. */
  public boolean isOf(long id, DirectBuffer value) {
    long tag = Mixer.mix(seed, id);
    return endsAs(tag, value)
        && (value.capacity() < Long.BYTES
            ? value.getByte(0) == (byte) filler.wordAt(0, tag)
            : value.getLong(0, LITTLE_ENDIAN) == filler.wordAt(0, tag));
  }

  /** Makes the values that a check compares with, each in place of the last. */
  public final class Expected {
    private final byte[] room = new byte[largest];
    private final UnsafeBuffer value = new UnsafeBuffer(room);

    public DirectBuffer of(long id, long version) {
      return of(id, version, sizeOf(id));
    }

    public DirectBuffer of(long id, long version, int size) {
      value.wrap(room, 0, size);
      write(id, version, value);
      return value;
    }
  }

  private boolean endsAs(long tag, DirectBuffer value) {
    int size = value.capacity();
    int randomBytes = randomBytes(size);
    long lastWord = wordAt((size - 1) & ~7, tag, randomBytes);
    boolean whole = value.getByte(size - 1) == (byte) (lastWord >>> (((size - 1) & 7) * Byte.SIZE));
    for (int at = PAGE; at + Long.BYTES <= size; at += PAGE) {
      whole &= value.getLong(at, LITTLE_ENDIAN) == wordAt(at, tag, randomBytes);
    }
    return whole;
  }

  private int randomBytes(int size) {
    return compressible == 0
        ? size
        : Math.max(Math.min(size, Long.BYTES), (int) ((long) size * (100 - compressible) / 100));
  }

  private long wordAt(int at, long tag, int randomBytes) {
    int random = Math.min(Long.BYTES, randomBytes - at);
    return random <= 0 ? 0 : filler.wordAt(at, tag) & (-1L >>> (Long.SIZE - random * Byte.SIZE));
  }
}
