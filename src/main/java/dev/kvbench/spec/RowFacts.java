package dev.kvbench.spec;

/**
 * The rows that were read from a {@link RowSource}, which may be a sample.
 *
 * @param spaced the same, less each row that leaves no room for a new key before the next row
 * @param total how many the source has
 */
public record RowFacts(DataShape all, DataShape spaced, long total) {

  /** Traffic that inserts holds back one row for so many entries. */
  public static final int ENTRIES_PER_HELD_ROW = 10;

  /** The most entries that so many rows can load, if some are held back. */
  public static long loadable(long rows) {
    return rows * ENTRIES_PER_HELD_ROW / (ENTRIES_PER_HELD_ROW + 1);
  }
}
