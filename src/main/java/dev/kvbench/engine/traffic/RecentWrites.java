package dev.kvbench.engine.traffic;

/**
 * The oldest version that a read may return, for the entries written last. The table has a fixed
 * size, so it forgets the others; {@link FinalAudit} checks those.
 */
final class RecentWrites {
  private static final int SLOTS = 1 << 16;
  private static final int FEWEST_SLOTS = 1 << 10;
  private static final int ID = 0;
  private static final int LATEST = 1;
  private static final int COMMITTED_BEFORE = 2;
  private static final int FIELDS = 3;

  private final int slots;
  private final long[] table;

  /** The threads that write share the room of one table. */
  RecentWrites(int writers) {
    slots = Math.max(FEWEST_SLOTS, SLOTS / Integer.highestOneBit(writers));
    table = new long[slots * FIELDS];
  }

  /** {@code committed} is the newest version, of any entry, that has been committed. */
  void note(long id, long version, long committed) {
    int slot = slotOf(id);
    table[slot + COMMITTED_BEFORE] = oldestAllowed(id, committed);
    table[slot + ID] = id;
    table[slot + LATEST] = version;
  }

  long oldestAllowed(long id, long committed) {
    int slot = slotOf(id);
    if (table[slot + ID] != id) {
      return 0;
    }
    return table[slot + (table[slot + LATEST] <= committed ? LATEST : COMMITTED_BEFORE)];
  }

  private int slotOf(long id) {
    return (int) (id & (slots - 1)) * FIELDS;
  }
}
