package dev.kvbench.engine.traffic;

import dev.kvbench.data.Generator;
import dev.kvbench.data.Layout;
import dev.kvbench.spec.Stage;
import dev.kvbench.spec.Traffic;
import org.jspecify.annotations.Nullable;

/**
 * One thread's knowledge of which entries a store holds, with no memory for each entry. The {@link
 * Layout}'s indexes are dealt out to the writing threads in turn, so each entry has one
 * <em>owner</em>, which alone changes it. An owner numbers its entries from 0. An insert takes its
 * next number and a delete its oldest, so its present entries are one range of numbers.
 */
final class LiveEntries {

  enum State {
    PRESENT,
    DELETED,
    /** Inserted or deleted since the last commit: some stores show that at once, and some not. */
    PENDING
  }

  /** Stands in place of an owner, for a thread that only reads. */
  static final int NOBODY = -1;

  // An owner's counts: those that are committed, and those with what it has begun.
  private static final int DELETED = 0;
  private static final int INSERTED = 1;
  private static final int DELETING = 2;
  private static final int INSERTING = 3;

  private final Layout layout;
  private final long loaded;
  private final int owners;
  private final int own;
  private final long[][] counts;
  private final @Nullable SharedCounts shared;

  /** The entries in a deleted range, and how many prefixes each owner deletes them from in turn. */
  private final long range;

  private final long prefixes;

  /** With {@code shared} it learns what the other threads insert and delete. */
  LiveEntries(Generator data, Traffic traffic, int own, @Nullable SharedCounts shared) {
    this.layout = data.layout();
    this.loaded = data.entries();
    this.owners = Math.max(1, traffic.writingThreads());
    this.own = own;
    this.shared = shared;
    this.range = Math.max(1, traffic.mix().rangeLength());
    this.prefixes = range == 1 ? 1 : traffic.queuesIn(data.shape()) / owners;
    this.counts = new long[owners][];
    Stage stage = traffic.stage();
    for (int owner = 0; owner < owners; owner++) {
      long inserted = partOf(stage == Stage.EMPTY ? 0 : loaded, owner);
      long deleted =
          partOf(stage == Stage.DELETED || stage == Stage.COMPACTED ? loaded / 2 : 0, owner);
      counts[owner] = new long[] {deleted, inserted, deleted, inserted};
    }
  }

  int owners() {
    return owners;
  }

  /** This thread's place among the owners, or {@link #NOBODY}. */
  int own() {
    return own;
  }

  int ownerOf(long id) {
    return owners == 1 ? 0 : (int) (layout.indexOf(id) % owners);
  }

  /** How many of the first indexes, this many, are an owner's. */
  long partOf(long indexes, int owner) {
    return (indexes - owner + owners - 1) / owners;
  }

  /** The owner's first number from which all are present for certain. */
  long first(int owner) {
    long deleting = counts[owner][DELETING];
    return range == 1 ? deleting : roundDown(deleting + range * prefixes - 1);
  }

  /** How many of the owner's are present for certain. */
  long size(int owner) {
    return counts[owner][INSERTED] - first(owner);
  }

  /** The owner's numbers below this are gone for certain. */
  long deleted(int owner) {
    return roundDown(counts[owner][DELETED]);
  }

  /** How many the owner ever loaded or inserted. */
  long total(int owner) {
    return counts[owner][INSERTING];
  }

  /** How many the owner has deleted, or begun to. */
  long deletes(int owner) {
    return counts[owner][DELETING];
  }

  long idOf(int owner, long number) {
    return layout.idAt(number * owners + owner);
  }

  long insert() {
    return begin(INSERTING, 1);
  }

  long delete() {
    return begin(DELETING, 1);
  }

  /** Whether the next range is committed, and leaves other entries after it. */
  boolean canDeleteRange() {
    return roundDown(counts[own][DELETING]) + range * prefixes < counts[own][INSERTED];
  }

  /** Takes the oldest entries of the next prefix, and returns the number of the first. */
  long deleteRange() {
    long before = begin(DELETING, range);
    return roundDown(before) + before / range % prefixes;
  }

  /** The number of the last entry in a range that starts at this one. */
  long lastOfRange(long first) {
    return first + (range - 1) * prefixes;
  }

  void commit() {
    set(INSERTED, counts[own][INSERTING]);
    set(DELETED, counts[own][DELETING]);
  }

  /** Learns what an owner has committed. A view of the store that is taken later must show that. */
  void update(int owner) {
    learn(owner, DELETED);
  }

  void updateAll() {
    for (int owner = 0; shared != null && owner < owners; owner++) {
      update(owner);
    }
  }

  /** Learns what the others have begun since, which may explain an unexpected answer. */
  void updatePending() {
    for (int owner = 0; owner < owners; owner++) {
      learn(owner, DELETING);
    }
  }

  /** Whether an entry is present for certain. */
  boolean holds(long id) {
    return stateAt(layout.indexOf(id)) == State.PRESENT;
  }

  /** The index below which all are gone for certain. */
  long deletedBelow() {
    long least = Long.MAX_VALUE;
    for (int owner = 0; owner < owners; owner++) {
      least = Math.min(least, deleted(owner) * owners + owner);
    }
    return least;
  }

  /** The index from which none was ever loaded or inserted. */
  long end() {
    long end = 0;
    for (int owner = 0; owner < owners; owner++) {
      end = Math.max(end, (total(owner) - 1) * owners + owner + 1);
    }
    return end;
  }

  /** Null for an entry that was never loaded or inserted. */
  private @Nullable State stateAt(long index) {
    long[] of = counts[owners == 1 ? 0 : (int) (index % owners)];
    long number = owners == 1 ? index : index / owners;
    if (number >= of[INSERTING]) {
      return null;
    }
    // Ranges take the entries of a row of prefixes in another order than they arrived in.
    long turn =
        range == 1 || number >= of[DELETING] + range * prefixes
            ? number
            : roundDown(number) + number % prefixes * range + number / prefixes % range;
    if (turn < of[DELETED]) {
      return State.DELETED;
    }
    return turn < of[DELETING] || number >= of[INSERTED] ? State.PENDING : State.PRESENT;
  }

  /** Down to where a row of ranges starts, with one in each prefix. */
  private long roundDown(long number) {
    return range == 1 ? number : number - number % (range * prefixes);
  }

  /** The count is published before the store is changed, so no reader sees the change first. */
  private long begin(int count, long more) {
    long before = counts[own][count];
    set(count, before + more);
    return before;
  }

  private void set(int count, long value) {
    if (shared != null && value != counts[own][count]) {
      shared.set(own, count, value);
    }
    counts[own][count] = value;
  }

  /** A count only grows, and is published as 0 until it first does. */
  private void learn(int owner, int from) {
    for (int count = from; shared != null && owner != own && count <= INSERTING; count++) {
      counts[owner][count] = Math.max(counts[owner][count], shared.get(owner, count));
    }
  }

  /** Visits, in key order, every entry that was ever loaded or inserted. */
  final class Walk {
    private final Layout.Position position = layout.position();
    private long from;
    private long indexes;
    private boolean withinPrefix;
    private boolean atStart;
    private boolean loadIsWhole;
    private State state = State.PRESENT;

    /**
     * The next {@link #advance} reaches this entry, or the first after it. Indexes below {@code
     * skippable} may be left out.
     */
    void startAt(long id, boolean onlyItsPrefix, long skippable) {
      position.moveTo(id);
      withinPrefix = onlyItsPrefix;
      restart(skippable);
    }

    /** The same for an entry that this walk has reached. */
    void returnTo(long id, long skippable) {
      position.returnTo(id);
      restart(skippable);
    }

    private void restart(long skippable) {
      from = skippable;
      atStart = true;
      indexes = end();
      loadIsWhole = true;
      for (int owner = 0; owner < owners; owner++) {
        loadIsWhole &=
            counts[owner][DELETING] == 0 && counts[owner][INSERTED] * owners + owner >= loaded;
      }
    }

    boolean advance() {
      while (atStart || position.step(from, indexes, withinPrefix)) {
        atStart = false;
        // Where the whole load is present, the index is not needed, so no shuffle is inverted.
        State found =
            loadIsWhole && position.id() < loaded ? State.PRESENT : stateAt(position.index());
        if (found != null) {
          // Storing a reference takes the collector's barrier, which costs more than this test.
          if (state != found) {
            state = found;
          }
          return true;
        }
      }
      return false;
    }

    long id() {
      return position.id();
    }

    State state() {
      return state;
    }
  }
}
