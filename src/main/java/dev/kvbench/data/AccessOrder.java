package dev.kvbench.data;

/** Visits every rank exactly once. */
public sealed interface AccessOrder {
  long rankAt(long step);

  /** Undoes {@link #rankAt}. */
  long stepOf(long rank);

  /** Visits every {@code gap}th rank in one order, and then the others in another. */
  record SomeFirst(int gap, long count, AccessOrder some, AccessOrder others)
      implements AccessOrder {
    @Override
    public long rankAt(long step) {
      if (step < count) {
        return some.rankAt(step) * gap;
      }
      long other = others.rankAt(step - count);
      return other + other / (gap - 1) + 1;
    }

    @Override
    public long stepOf(long rank) {
      return rank % gap == 0
          ? some.stepOf(rank / gap)
          : count + others.stepOf(rank - rank / gap - 1);
    }
  }

  record Ascending() implements AccessOrder {
    @Override
    public long rankAt(long step) {
      return step;
    }

    @Override
    public long stepOf(long rank) {
      return rank;
    }
  }

  /**
   * A seeded shuffle with no table. It scrambles within the next power of two, by steps that can
   * each be undone, and scrambles again whenever it lands past the last rank.
   */
  final class Shuffled implements AccessOrder {
    private final long entries;
    private final long mask;
    private final int shift;
    private final long first;
    private final long second;
    private final long third;

    Shuffled(long entries, long seed) {
      int bits = Math.max(1, Long.SIZE - Long.numberOfLeadingZeros(entries - 1));
      this.entries = entries;
      this.mask = -1L >>> (Long.SIZE - bits);
      this.shift = (bits + 1) / 2;
      this.first = Mixer.mix(seed, 0);
      this.second = Mixer.mix(seed, 1);
      this.third = Mixer.mix(seed, 2);
    }

    @Override
    public long rankAt(long step) {
      long rank = step;
      do {
        rank = scramble(scramble(scramble(rank, first), second), third);
      } while (rank >= entries);
      return rank;
    }

    @Override
    public long stepOf(long rank) {
      long step = rank;
      do {
        step = unscramble(unscramble(unscramble(step, third), second), first);
      } while (step >= entries);
      return step;
    }

    /** The shift is at least half of the bits, so the XOR undoes itself. */
    private long unscramble(long value, long key) {
      return ((value ^ (value >>> shift)) * Mixer.UNSPREAD - key) & mask;
    }

    private long scramble(long value, long key) {
      long product = ((value + key) * Mixer.SPREAD) & mask;
      return product ^ (product >>> shift);
    }
  }
}
