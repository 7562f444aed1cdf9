package dev.kvbench.engine.traffic;

import com.google.common.primitives.Doubles;
import dev.kvbench.data.Generator;
import dev.kvbench.spec.Action;
import dev.kvbench.spec.Mix;
import dev.kvbench.spec.Traffic;
import java.util.Arrays;
import java.util.SplittableRandom;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Decides one thread's operations. The same seed gives the same writes, on every store and again in
 * the audit.
 */
final class OperationGenerator {

  /** What a read should find. */
  enum Target {
    PRESENT,
    NEVER_WRITTEN,
    DELETED
  }

  private final Supplier<OperationGenerator> restart;
  private final Mix mix;
  private final int own;
  private final long batchSize;
  private final long capacity;
  private final long half;
  private final LiveEntries live;
  private final KeyPicker picker;
  private final SplittableRandom random;

  /** Reads depend on how far other writers are, so beside those they have draws of their own. */
  private final SplittableRandom ofReads;

  private final Action[] actions;
  private final double[] thresholds;
  private final long[] ids;
  private final Target[] targets;
  private long steps;
  private long leftInBatch;
  private long writes;
  private long committedWrites;
  private Action action = Action.READ;
  private long lastOfRange;
  private int scanLength;

  /** {@code own} is the thread's place among those that write, or {@link LiveEntries#NOBODY}. */
  OperationGenerator(
      Generator data, Traffic traffic, Mix mix, int own, @Nullable SharedCounts shared, long seed) {
    this.restart = () -> new OperationGenerator(data, traffic, mix, own, null, seed);
    this.mix = mix;
    this.own = own;
    batchSize = mix.writes() ? traffic.batchSize() : 1;
    live = new LiveEntries(data, traffic, own, shared);
    picker = new KeyPicker(mix, live, data.entries());
    capacity = mix.has(Action.INSERT) ? live.partOf(data.entries() + traffic.room(), own) : -1;
    half = mix.shrinks() ? (live.partOf(data.entries(), own) + 1) / 2 : -1;
    random = new SplittableRandom(seed);
    ofReads = live.owners() == 1 ? random : random.split();
    actions = mix.percents().keySet().toArray(Action[]::new);
    thresholds = Doubles.toArray(mix.percents().values());
    Arrays.parallelPrefix(thresholds, Double::sum);
    ids = new long[Math.max(1, mix.multiGetSize())];
    targets = new Target[ids.length];
  }

  /** A new one that gives the same writes from their start. */
  OperationGenerator restarted() {
    return restart.get();
  }

  /**
   * Whether its part of the store has no room for another insert, or has lost half of its entries.
   */
  boolean finished() {
    return own != LiveEntries.NOBODY
        && (live.total(own) == capacity
            || (live.deletes(own) > 0 && live.total(own) - live.deletes(own) <= half));
  }

  /** Moves to the next operation. */
  void next() {
    steps++;
    leftInBatch = (leftInBatch == 0 ? batchSize : leftInBatch) - 1;
    action = own != LiveEntries.NOBODY && live.size(own) == 0 ? Action.INSERT : drawAction();
    if (action == Action.DELETE_RANGE && !live.canDeleteRange()) {
      action = Action.INSERT;
    }
    targets[0] = Target.PRESENT;
    switch (action) {
      case INSERT -> ids[0] = live.idOf(own, live.insert());
      case DELETE -> ids[0] = live.idOf(own, live.delete());
      case DELETE_RANGE -> {
        long first = live.deleteRange();
        ids[0] = live.idOf(own, first);
        lastOfRange = live.idOf(own, live.lastOfRange(first));
      }
      case UPDATE, READ_MODIFY_WRITE -> ids[0] = picker.present(random, own);
      case READ -> drawLookup(0);
      case MULTI_GET -> {
        for (int place = 0; place < ids.length; place++) {
          drawLookup(place);
        }
      }
      case SCAN -> {
        ids[0] = picker.present(ofReads, LiveEntries.NOBODY);
        scanLength = ofReads.nextInt(mix.minScan(), mix.maxScan() + 1);
      }
      case PREFIX_SCAN -> {
        ids[0] = picker.present(ofReads, LiveEntries.NOBODY);
        scanLength = mix.prefixLength() == 0 ? Integer.MAX_VALUE : mix.prefixLength();
      }
    }
    if (action.writes()) {
      writes++;
    }
  }

  boolean betweenBatches() {
    return leftInBatch == 0;
  }

  boolean uncommitted() {
    return writes > committedWrites;
  }

  void commit() {
    if (uncommitted()) {
      committedWrites = writes;
      live.commit();
    }
  }

  Mix mix() {
    return mix;
  }

  LiveEntries live() {
    return live;
  }

  Action action() {
    return action;
  }

  /** The operation's entry, or the first of its range. */
  long id() {
    return ids[0];
  }

  /** {@code place} is a key's in a batch of lookups, and otherwise 0. */
  long id(int place) {
    return ids[place];
  }

  Target target(int place) {
    return targets[place];
  }

  long lastOfRange() {
    return lastOfRange;
  }

  int scanLength() {
    return scanLength;
  }

  long steps() {
    return steps;
  }

  /** The writes so far. An overwrite stores this number as its version. */
  long writes() {
    return writes;
  }

  long committedWrites() {
    return committedWrites;
  }

  private Action drawAction() {
    double draw = random.nextDouble(100);
    int choice = 0;
    while (choice < actions.length - 1 && draw >= thresholds[choice]) {
      choice++;
    }
    return actions[choice];
  }

  /** Where entries have been deleted, half of the misses ask for one of them. */
  private void drawLookup(int place) {
    targets[place] = Target.PRESENT;
    if (ofReads.nextDouble(100) < mix.missPercent()) {
      int owner = picker.anyOwner(ofReads);
      live.update(owner);
      if (live.deleted(owner) > 0 && ofReads.nextBoolean()) {
        targets[place] = Target.DELETED;
        ids[place] = live.idOf(owner, ofReads.nextLong(live.deleted(owner)));
        return;
      }
      targets[place] = Target.NEVER_WRITTEN;
    }
    ids[place] = picker.present(ofReads, LiveEntries.NOBODY);
  }
}
