package dev.kvbench.model;

import com.google.common.math.LongMath;

/** How many entries there are, what they look like and in which order they come. */
public record DataShape(long entries, KeyType keys, int valueSize, Order order) {
  public static final long MAX_ENTRIES = 1_000_000_000_000L;
  public static final int MAX_VALUE_SIZE = 64 << 20;

  public DataShape {
    if (entries < 1 || valueSize < 1) {
      throw new BadInputException("entries and value size must be above zero");
    }
    keys.mustHold(entries);
  }

  public DataShape withEntries(long count) {
    return new DataShape(count, keys, valueSize, order);
  }

  public int entrySize() {
    return keys.size() + valueSize;
  }

  /** The size of the keys and values laid end to end. */
  public long flatBytes() {
    return LongMath.saturatedMultiply(entries, entrySize());
  }

  @Override
  public String toString() {
    return "%s keys, %s order, %s x %s B"
        .formatted(keys, order, Counts.format(entries), Counts.format(valueSize));
  }
}
