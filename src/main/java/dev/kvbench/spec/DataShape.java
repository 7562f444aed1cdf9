package dev.kvbench.spec;

import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.Nulls;
import com.google.common.math.LongMath;
import dev.kvbench.model.BadInputException;
import dev.kvbench.text.Counts;
import org.jspecify.annotations.Nullable;

/**
 * How many entries there are, what they look like and in which order they come.
 *
 * @param valueSize the mean, where values differ in size
 * @param spread how they differ; null for one size, and for a trace's values
 */
public record DataShape(
    long entries,
    KeyType keys,
    int valueSize,
    Order order,
    @JsonSetter(nulls = Nulls.SET) @Nullable ValueSizes spread) {
  public static final long MAX_ENTRIES = 1_000_000_000_000L;

  /** The name under which a spread stands among options, in a CSV row or a JMH parameter. */
  public static final String SPREAD = "valueSizes";

  public DataShape {
    if (entries < 1 || valueSize < (keys.fromFile() ? 0 : 1)) {
      throw new BadInputException("entries and value size must be above zero");
    }
    keys.mustHold(entries);
  }

  public DataShape(long entries, KeyType keys, int valueSize, Order order) {
    this(entries, keys, valueSize, order, null);
  }

  public static DataShape of(long entries, KeyType keys, ValueSizes sizes, Order order) {
    return new DataShape(entries, keys, sizes.mean(), order, sizes.vary() ? sizes : null);
  }

  public DataShape withEntries(long count) {
    return new DataShape(count, keys, valueSize, order, spread);
  }

  public ValueSizes valueSizes() {
    return spread == null ? ValueSizes.of(valueSize) : spread;
  }

  /** Whether every key, and every value, is of one size. */
  public boolean uniform() {
    return spread == null && !keys.varies();
  }

  public int entrySize() {
    return keys.size() + valueSize;
  }

  /** The size of the keys and values laid end to end. */
  public long flatBytes() {
    return LongMath.saturatedMultiply(entries, entrySize());
  }

  /** As {@code 100 B}, or {@code 550 B on average (100-1000)}. */
  public String valuesText() {
    return Counts.format(valueSize)
        + (spread == null && !keys.fromTrace() ? " B" : " B on average")
        + (spread == null ? "" : " (" + spread + ")");
  }

  @Override
  public String toString() {
    return (keys.fromTrace()
            ? "a trace's keys"
            : (keys.fromFile() ? "your own" : keys) + " keys, " + order + " order")
        + ", %s x %s".formatted(Counts.format(entries), valuesText());
  }
}
