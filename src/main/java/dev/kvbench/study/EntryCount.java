package dev.kvbench.study;

import dev.kvbench.model.BadInputException;
import dev.kvbench.text.Percentages;
import java.math.BigDecimal;
import java.math.MathContext;

/** How many entries a data set gets. It never depends on the store. */
public sealed interface EntryCount {

  /** {@code ramShare} is the part of the memory share that this study may use. */
  long forEntriesOf(int entrySize, double ramShare);

  /** The count where a study asks for one. */
  long inPlaceOf(long asked);

  /** The count where a file has so many rows. */
  default long amongRows(long rows) {
    return inPlaceOf(rows);
  }

  /** The machine's memory, for a count that is not {@link #fixed}. */
  default long memoryBytes() {
    throw new IllegalStateException("a fixed count knows no memory");
  }

  /** The same count on a machine with this memory. */
  default EntryCount withMemory(long bytes) {
    return this;
  }

  /** Whether it takes no notice of the memory. */
  default boolean fixed() {
    return this instanceof Fixed || this instanceof Few;
  }

  record Fixed(long entries) implements EntryCount {
    @Override
    public long forEntriesOf(int entrySize, double ramShare) {
      return entries;
    }

    @Override
    public long inPlaceOf(long asked) {
      return entries;
    }
  }

  /** The small count of a smoketest. */
  record Few() implements EntryCount {
    private static final long ENTRIES = 1_000;

    @Override
    public long forEntriesOf(int entrySize, double ramShare) {
      return ENTRIES;
    }

    @Override
    public long inPlaceOf(long asked) {
      return Math.min(asked, ENTRIES);
    }
  }

  /** As many as fit, laid end to end, in a share of memory; at most a million. */
  record ShareOfMemory(long memoryBytes, double percent) implements EntryCount {
    public static final double DEFAULT_PERCENT = 25;
    private static final long CAP = 1_000_000;

    @Override
    public EntryCount withMemory(long bytes) {
      return new ShareOfMemory(bytes, percent);
    }

    @Override
    public long forEntriesOf(int entrySize, double ramShare) {
      long fitting = (long) (memoryBytes * percent / 100 * ramShare) / entrySize;
      if (fitting < 1) {
        throw new BadInputException(
            "that share of RAM has no room for one entry of %s bytes; raise --ram-percent"
                .formatted(entrySize));
      }
      return Math.min(fitting, CAP);
    }

    @Override
    public long inPlaceOf(long asked) {
      return asked;
    }
  }

  /** A part of another count, to two digits. Counts that a study names stay as they are. */
  record Scaled(EntryCount whole, double scale) implements EntryCount {
    /** As {@code --entries} takes it. */
    public String percent() {
      return Percentages.text(scale);
    }

    @Override
    public long forEntriesOf(int entrySize, double ramShare) {
      return partOf(whole.forEntriesOf(entrySize, ramShare));
    }

    @Override
    public long amongRows(long rows) {
      return Math.min(rows, partOf(rows));
    }

    @Override
    public long memoryBytes() {
      return whole.memoryBytes();
    }

    @Override
    public EntryCount withMemory(long bytes) {
      return new Scaled(whole.withMemory(bytes), scale);
    }

    private long partOf(long entries) {
      BigDecimal part = BigDecimal.valueOf(scale * entries);
      return Math.max(1, part.round(new MathContext(2)).longValue());
    }

    @Override
    public long inPlaceOf(long asked) {
      return whole.inPlaceOf(asked);
    }
  }
}
