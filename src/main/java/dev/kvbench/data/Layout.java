package dev.kvbench.data;

/**
 * Where entries lie among the keys, and in which order traffic meets them. An entry's <em>id</em>
 * gives its key and value. Its <em>index</em> is its place in the order of arrival: inserts take
 * the next index, and deletes the oldest.
 */
public sealed interface Layout permits ScatteredLayout, AppendedLayout, KeyPrefixLayout {

  long idAt(long index);

  long indexOf(long id);

  /** The number of an entry's prefix, in key order. */
  long prefixOf(long id);

  /** An entry's place within its prefix. It ascends with the keys, and may have gaps. */
  long slotOf(long id);

  /** More than any {@link #slotOf}. */
  long slots();

  /** A number that ascends with the keys, with few gaps among the first {@code indexes} entries. */
  long positionOf(long id, long indexes);

  /**
   * The entry at which a prefix starts, or a later one if all before it lie below {@code index}.
   */
  long firstOf(long prefix, long index);

  Position position();

  /** Steps over entries in key order. It may stop at some that lie beyond the last index. */
  interface Position {

    void moveTo(long id);

    /** Goes back to an entry that it has passed, and keeps the prefix that it started in. */
    default void returnTo(long id) {
      moveTo(id);
    }

    /**
     * False after the last of the first {@code indexes} entries, or of those in this prefix. It may
     * leave out indexes below {@code from}.
     */
    boolean step(long from, long indexes, boolean withinPrefix);

    long id();

    long index();
  }
}
