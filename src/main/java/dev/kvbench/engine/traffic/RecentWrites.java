package dev.kvbench.engine.traffic;

import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicLongArray;

/**
 * The oldest version that a read may return, for the entries that one thread overwrote last. Only
 * that thread changes it. The table has a fixed size, so it forgets the other entries; {@link
 * FinalAudit} checks those.
 */
final class RecentWrites {
  private static final int SLOTS = 1 << 16;
  private static final int FEWEST_SLOTS = 1 << 10;
  private static final int ID = 0;
  private static final int LATEST = 1;
  private static final int COMMITTED_BEFORE = 2;
  private static final int FIELDS = 3;

  private final int slots;
  private final AtomicLongArray table;
  private final AtomicLong committed = new AtomicLong();

  /** The threads that write share the room of one table. */
  RecentWrites(int writers) {
    slots = Math.max(FEWEST_SLOTS, SLOTS / Integer.highestOneBit(writers));
    table = new AtomicLongArray(slots * FIELDS);
  }

  void note(long id, long version) {
    int slot = slotOf(id);
    table.setPlain(slot + COMMITTED_BEFORE, oldestAllowed(id));
    // In this order, another thread never pairs an id with the version of the slot's last entry.
    table.setRelease(slot + LATEST, version);
    table.setRelease(slot + ID, id);
  }

  /** Says that all versions up to this one have been committed. */
  void commit(long version) {
    committed.setRelease(version);
  }

  long committed() {
    return committed.getAcquire();
  }

  /** For the thread that writes. */
  long oldestAllowed(long id) {
    int slot = slotOf(id);
    if (table.getPlain(slot + ID) != id) {
      return 0;
    }
    long latest = table.getPlain(slot + LATEST);
    return latest <= committed.getPlain() ? latest : table.getPlain(slot + COMMITTED_BEFORE);
  }

  /** For another thread, which saw this {@link #committed} before it took its view of the store. */
  long oldestAllowed(long id, long seenCommitted) {
    int slot = slotOf(id);
    if (table.getAcquire(slot + ID) != id) {
      return 0;
    }
    long latest = table.getAcquire(slot + LATEST);
    return latest <= seenCommitted ? latest : 0;
  }

  private int slotOf(long id) {
    return (int) (id & (slots - 1)) * FIELDS;
  }
}
