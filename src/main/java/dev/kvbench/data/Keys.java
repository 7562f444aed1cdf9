package dev.kvbench.data;

import static java.nio.ByteOrder.BIG_ENDIAN;

import dev.kvbench.spec.KeyType;
import org.agrona.MutableDirectBuffer;

/**
 * The key of each entry. Ids below the entry count are the loaded entries, whose keys ascend with
 * the id as unsigned bytes. Further ids come in layers of that many: entry {@code id + entries}
 * sorts straight after entry {@code id}, so inserts land all over the key space. Every key has a
 * gap beside it.
 */
public final class Keys {
  private static final long ASCII_ZEROS = 0x3030303030303030L;

  private final KeyType type;
  private final long entries;
  private final long layers;
  private final long seed;
  private final long stride;
  private final Filler filler;

  Keys(KeyType type, long entries, long layers, long seed) {
    this.type = type;
    this.entries = entries;
    this.layers = layers;
    this.seed = seed;
    this.stride = Long.divideUnsigned(-1L, Math.max(2, entries * layers));
    this.filler = new Filler(~seed, type.size());
  }

  public int size() {
    return type.size();
  }

  public void write(long id, MutableDirectBuffer key) {
    write(placeOf(id), 0, key);
  }

  /** A key that no entry ever has, between this entry's neighbours. */
  public void writeAbsent(long id, MutableDirectBuffer key) {
    write(placeOf(id), 1, key);
  }

  private long placeOf(long id) {
    return id < entries ? id * layers : id % entries * layers + id / entries;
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
      case TRACE -> throw new IllegalStateException("a trace brings its own keys");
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
