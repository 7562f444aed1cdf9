package dev.kvbench.data;

import static java.nio.ByteOrder.BIG_ENDIAN;

import dev.kvbench.spec.KeyType;
import org.agrona.MutableDirectBuffer;

/** Keys of one size, which are made from their place in a {@link ScatteredLayout}. */
final class PlainKeys extends Keys {
  private static final long ASCII_ZEROS = 0x3030303030303030L;

  private final KeyType type;
  private final ScatteredLayout layout;
  private final long seed;
  private final long stride;
  private final Filler filler;

  PlainKeys(KeyType type, ScatteredLayout layout, long seed) {
    this.type = type;
    this.layout = layout;
    this.seed = seed;
    this.stride = Long.divideUnsigned(-1L, Math.max(2, layout.places()));
    this.filler = new Filler(~seed, type.size());
  }

  @Override
  public int size() {
    return type.size();
  }

  @Override
  public int sizeOf(long id) {
    return type.size();
  }

  @Override
  public void write(long id, MutableDirectBuffer key) {
    write(layout.placeOf(id), 0, key);
  }

  @Override
  public void writeAbsent(long id, MutableDirectBuffer key) {
    write(layout.placeOf(id), 1, key);
  }

  private void write(long place, int absent, MutableDirectBuffer key) {
    long number = 2 * place + absent;
    switch (type.kind()) {
      case INT -> key.putInt(0, (int) number, BIG_ENDIAN);
      case STRING -> {
        key.putLong(0, eightDigits((int) (number / 100_000_000)), BIG_ENDIAN);
        key.putLong(8, eightDigits((int) (number % 100_000_000)), BIG_ENDIAN);
      }
      case BYTES -> writeHashLike(place, absent != 0, key);
      case TRACE, TEMPLATE, FILE -> throw new IllegalStateException(type + " keys are not plain");
    }
  }

  /** Each place owns an equal slice of the key space, so order is known without sorting. */
  private void writeHashLike(long place, boolean absent, MutableDirectBuffer key) {
    long hash = Mixer.mix(seed, place);
    long offset = Mixer.below(hash, stride - 1);
    if (absent) {
      // Picks a random other offset. The next number would share a long prefix with a real key.
      hash = Mixer.mix(hash, place);
      long other = Mixer.below(hash, stride - 1);
      offset = other < offset ? other : other + 1;
    }
    key.putLong(0, place * stride + offset, BIG_ENDIAN);
    filler.fill(key, Long.BYTES, type.size(), hash);
  }

  private static long eightDigits(int number) {
    long digits = 0;
    for (int shift = 0, rest = number; rest != 0; shift += 8, rest /= 10) {
      digits |= (long) (rest % 10) << shift;
    }
    return digits | ASCII_ZEROS;
  }
}
