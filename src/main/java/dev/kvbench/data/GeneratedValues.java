package dev.kvbench.data;

import static java.nio.ByteOrder.LITTLE_ENDIAN;

import dev.kvbench.spec.ValueContent;
import dev.kvbench.spec.ValueKind;
import dev.kvbench.spec.ValueSizes;
import org.agrona.DirectBuffer;
import org.agrona.MutableDirectBuffer;
import org.jspecify.annotations.Nullable;

/**
 * Values of 8 bytes or more all differ and tell their version, so a mix-up or a stale one shows.
 */
public final class GeneratedValues extends Values {

  /** No run writes this many versions, and wrong bytes almost never decode to a smaller number. */
  public static final long MAX_VERSION = 1L << 40;

  private static final int PAGE = 4096;

  private final @Nullable SizeTable sizes;
  private final int compressible;
  private final long seed;
  private final Filler filler;
  private final @Nullable JsonText text;

  /** The last {@code compressible} percent of a value is zeros, but never its first 8 bytes. */
  public GeneratedValues(ValueSizes sizes, int compressible, long seed) {
    this(sizes, ValueContent.random(compressible), seed);
  }

  GeneratedValues(ValueSizes sizes, ValueContent content, long seed) {
    super(sizes.largest());
    this.text = content.kind() == ValueKind.JSON ? new JsonText(seed) : null;

    this.sizes = sizes.vary() ? new SizeTable(sizes) : null;
    this.compressible = content.compressible();
    this.seed = seed;
    this.filler = new Filler(~seed, randomBytes(largest));
  }

  @Override
  public int sizeOf(long id) {
    return sizes == null ? largest : sizes.sizeOf(id);
  }

  @Override
  public void write(long id, long version, MutableDirectBuffer value) {
    long tag = Mixer.mix(seed, id) + version * Mixer.SPREAD;
    if (text != null) {
      text.write(tag, value);
      return;
    }
    int size = value.capacity();
    int randomBytes = randomBytes(size);
    filler.fill(value, 0, randomBytes, tag);
    if (randomBytes < size) {
      value.setMemory(randomBytes, size - randomBytes, (byte) 0);
    }
  }

  @Override
  public long versionOf(long id, DirectBuffer value) {
    if (value.capacity() != sizeOf(id)) {
      return NO_VERSION;
    }
    long tag =
        text == null
            ? value.getLong(0, LITTLE_ENDIAN) ^ filler.wordAt(0, 0)
            : JsonText.tagOf(value);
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

  private boolean endsAs(long tag, DirectBuffer value) {
    if (text != null) {
      return text.endsAs(tag, value);
    }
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
