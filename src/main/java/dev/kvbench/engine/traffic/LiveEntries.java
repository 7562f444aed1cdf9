package dev.kvbench.engine.traffic;

import dev.kvbench.data.AccessOrder;
import dev.kvbench.data.Generator;
import dev.kvbench.spec.Stage;

/**
 * Tracks which entries a store holds, in constant memory. Each entry has an <em>index</em>, its
 * place in a seeded order. An insert takes the next index and a delete the oldest, so the present
 * entries are one range of indexes, while their keys are spread over the key space.
 */
final class LiveEntries {
  enum State {
    PRESENT,
    DELETED,
    /** Inserted or deleted since the last commit: some stores show that at once, and some not. */
    PENDING
  }

  private final AccessOrder order;
  private final long layerSize;
  private long deleted;
  private long deleting;
  private long inserted;
  private long inserting;

  LiveEntries(Generator data, Stage stage) {
    order = data.lookupOrder();
    layerSize = data.entries();
    inserting = stage == Stage.EMPTY ? 0 : layerSize;
    deleting = stage == Stage.DELETED || stage == Stage.COMPACTED ? layerSize / 2 : 0;
    commit();
  }

  /** The first index that is present for certain. */
  long first() {
    return deleting;
  }

  /** How many are present for certain. */
  long size() {
    return inserted - deleting;
  }

  /** How many are gone for certain: the indexes below this. */
  long deleted() {
    return deleted;
  }

  /** How many were ever loaded or inserted. */
  long total() {
    return inserting;
  }

  long insert() {
    return inserting++;
  }

  long delete() {
    return deleting++;
  }

  void commit() {
    inserted = inserting;
    deleted = deleting;
  }

  long idAt(long index) {
    long step = index < layerSize ? index : index % layerSize;
    return index - step + order.rankAt(step);
  }

  /** Whether a loaded entry is present for certain. */
  boolean holds(long rank) {
    return stateAt(order.stepOf(rank)) == State.PRESENT;
  }

  private State stateAt(long index) {
    if (index < deleted) {
      return State.DELETED;
    }
    return index < deleting || index >= inserted ? State.PENDING : State.PRESENT;
  }

  /** Visits, in key order, every entry that was ever loaded or inserted. */
  final class Walk {
    private long rank;
    private long layerStart;
    private State state = State.PRESENT;

    /** The next {@link #advance} reaches this entry, or the first after it. */
    void startAt(long id) {
      rank = id % layerSize;
      layerStart = id - rank - layerSize;
    }

    boolean advance() {
      while (true) {
        layerStart += layerSize;
        if (layerStart >= inserting) {
          layerStart = 0;
          rank++;
        }
        if (rank >= layerSize) {
          return false;
        }
        // In a layer that is fully present, the index is not needed, so the shuffle is not
        // inverted.
        boolean whole = layerStart >= deleting && layerStart + layerSize <= inserted;
        long index = layerStart + (whole ? 0 : order.stepOf(rank));
        if (index < inserting) {
          state = stateAt(index);
          return true;
        }
      }
    }

    long id() {
      return layerStart + rank;
    }

    State state() {
      return state;
    }
  }
}
