package dev.kvbench.data;

import static dev.kvbench.spec.RowFacts.ENTRIES_PER_HELD_ROW;

import org.jspecify.annotations.Nullable;

/**
 * Which of a user's rows each entry is. The loaded rows and those that are held back for inserts
 * are an even sample of all. An insert takes the held row that follows a loaded one. Where there is
 * none or no more, its key is a copy of the last, with a count at its end.
 */
final class RowPlaces {
  private final long rows;
  private final long entries;
  private final boolean holdsBack;
  private final @Nullable AppendedLayout queues;
  private final long heldInAQueue;
  private final long sampled;

  /** With {@code queues}, rows are held back at the end of each; else all over the keys. */
  RowPlaces(long rows, long entries, boolean holdsBack, @Nullable AppendedLayout queues) {
    this.rows = rows;
    this.entries = entries;
    this.holdsBack = holdsBack;
    this.queues = queues;
    this.heldInAQueue =
        queues == null || !holdsBack ? 0 : entries / ENTRIES_PER_HELD_ROW / queues.prefixes();
    this.sampled = queues == null ? placeOf(entries) : entries + heldInAQueue * queues.prefixes();
  }

  /** The row whose key the entry has, or has a copy of. */
  long rowOf(long id) {
    long place =
        id < entries
            ? placeOf(id)
            : placeOf(loadedBefore(id)) + Math.min(stepsAfter(id), heldAfter(id));
    if (sampled == rows) {
      return place;
    }
    // Rows at a fixed distance could all be of one kind, where kinds take turns.
    long first = place * rows / sampled;
    return first + Mixer.below(Mixer.mix(0, place), (place + 1) * rows / sampled - first);
  }

  /** Which copy of that key it has; 0 for the key itself. */
  long copyOf(long id) {
    return id < entries ? 0 : Math.max(0, stepsAfter(id) - heldAfter(id));
  }

  /** A copy has the value of any row. That of its neighbour would compress too well. */
  long valueRowOf(long id) {
    return copyOf(id) == 0 ? rowOf(id) : Mixer.below(Mixer.mix(1, id), rows);
  }

  /** The last loaded entry whose key is not after this one's. */
  long loadedBefore(long id) {
    if (id < entries || queues == null) {
      return id % entries;
    }
    long queue = queues.prefixOf(id);
    return queues.firstOf(queue, 0) + loadedIn(queues, queue) - 1;
  }

  /** The place of a loaded entry in the sample. */
  private long placeOf(long id) {
    if (!holdsBack) {
      return id;
    }
    return id
        + (queues == null
            ? (id + ENTRIES_PER_HELD_ROW - 1) / ENTRIES_PER_HELD_ROW
            : queues.prefixOf(id) * heldInAQueue);
  }

  /** 1 for the first insert after a loaded entry. */
  private long stepsAfter(long id) {
    return queues == null
        ? id / entries
        : queues.slotOf(id) - loadedIn(queues, queues.prefixOf(id)) + 1;
  }

  private long heldAfter(long id) {
    return queues != null
        ? heldInAQueue
        : holdsBack && id % entries % ENTRIES_PER_HELD_ROW == 0 ? 1 : 0;
  }

  private long loadedIn(AppendedLayout layout, long queue) {
    return (entries - queue + layout.prefixes() - 1) / layout.prefixes();
  }
}
