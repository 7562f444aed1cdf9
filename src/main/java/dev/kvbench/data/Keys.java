package dev.kvbench.data;

import static java.nio.ByteOrder.BIG_ENDIAN;

import dev.kvbench.model.KeyType;
import org.agrona.MutableDirectBuffer;

/** The key of each rank. Keys ascend with rank as unsigned bytes, with a gap after every one. */
public final class Keys {
  private static final long ASCII_ZEROS = 0x3030303030303030L;

  private final KeyType type;
  private final long seed;
  private final long stride;
  private final Filler filler;

  Keys(KeyType type, long entries, long seed) {
    this.type = type;
    this.seed = seed;
    this.stride = Long.divideUnsigned(-1L, Math.max(2, entries));
    this.filler = new Filler(~seed, type.size());
  }

  public int size() {
    return type.size();
  }

  public void write(long rank, MutableDirectBuffer key) {
    switch (type.kind()) {
      case INT -> key.putInt(0, (int) (2 * rank), BIG_ENDIAN);
      case STRING -> {
        key.putLong(0, eightDigits((int) (2 * rank / 100_000_000)), BIG_ENDIAN);
        key.putLong(8, eightDigits((int) (2 * rank % 100_000_000)), BIG_ENDIAN);
      }
      case BYTES -> writeHashLike(rank, key);
    }
  }

  /** Each rank owns an equal slice of the key space, so order is known without sorting. */
  private void writeHashLike(long rank, MutableDirectBuffer key) {
    long hash = Mixer.mix(seed, rank);
    long room = stride - 1;
    // hash / 2^64 * room, with hash taken as unsigned.
    long offset = Math.multiplyHigh(hash, room) + ((hash >> 63) & room);
    key.putLong(0, rank * stride + offset, BIG_ENDIAN);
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
