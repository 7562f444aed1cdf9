package dev.kvbench.engine.traffic;

import com.google.common.primitives.Doubles;
import dev.kvbench.data.Generator;
import dev.kvbench.data.Zipf;
import dev.kvbench.spec.Action;
import dev.kvbench.spec.Mix;
import dev.kvbench.spec.Traffic;
import java.util.Arrays;
import java.util.SplittableRandom;

/**
 * Decides one thread's operations. The same seed gives the same ones, on every store and again in
 * the audit.
 */
final class OperationGenerator {
  /** What a read should find. */
  enum Target {
    PRESENT,
    NEVER_WRITTEN,
    DELETED
  }

  private final Mix mix;
  private final long batchSize;
  private final long capacity;
  private final long loaded;
  private final boolean finite;
  private final boolean inserts;
  private final LiveEntries live;
  private final SplittableRandom random;
  private final Zipf zipf = new Zipf();
  private final Action[] actions;
  private final double[] thresholds;

  private long steps;
  private long leftInBatch;
  private long writes;
  private long committedWrites;
  private Action action = Action.READ;
  private Target target = Target.PRESENT;
  private long id;
  private int scanLength;

  OperationGenerator(Generator data, Traffic traffic, long seed) {
    mix = traffic.mix();
    batchSize = mix.writes() ? traffic.batchSize() : 1;
    loaded = data.entries();
    capacity = loaded + traffic.room();
    finite = traffic.finite();
    inserts = mix.has(Action.INSERT);
    live = new LiveEntries(data, traffic.stage());
    random = new SplittableRandom(seed);
    actions = mix.percents().keySet().toArray(Action[]::new);
    thresholds = Doubles.toArray(mix.percents().values());
    Arrays.parallelPrefix(thresholds, Double::sum);
  }

  /** Whether the store has no room for another insert, or has lost half of its entries. */
  boolean finished() {
    return (inserts && live.total() == capacity)
        || (finite && live.first() > 0 && live.total() - live.first() <= (loaded + 1) / 2);
  }

  /** Moves to the next operation. */
  void next() {
    steps++;
    leftInBatch = (leftInBatch == 0 ? batchSize : leftInBatch) - 1;
    action = live.size() == 0 ? Action.INSERT : drawAction();
    target = Target.PRESENT;
    long index =
        switch (action) {
          case INSERT -> live.insert();
          case DELETE -> live.delete();
          case READ -> random.nextDouble(100) < mix.missPercent() ? drawAbsent() : drawPresent();
          case SCAN, UPDATE, READ_MODIFY_WRITE -> drawPresent();
        };
    id = live.idAt(index);
    if (action == Action.SCAN) {
      scanLength = random.nextInt(mix.minScan(), mix.maxScan() + 1);
    } else if (action.writes()) {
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
    committedWrites = writes;
    live.commit();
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

  Target target() {
    return target;
  }

  long id() {
    return id;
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
  private long drawAbsent() {
    if (live.deleted() > 0 && random.nextBoolean()) {
      target = Target.DELETED;
      return random.nextLong(live.deleted());
    }
    target = Target.NEVER_WRITTEN;
    return drawPresent();
  }

  private long drawPresent() {
    long first = live.first();
    long size = live.size();
    return switch (mix.distribution()) {
      case UNIFORM -> first + random.nextLong(size);
      case LATEST -> first + size - 1 - zipf.draw(random.nextDouble(), size);
      case ZIPFIAN -> {
        // Draws over the loaded entries, so that inserts and deletes do not change which keys are
        // hot.
        long index = zipf.drawScattered(random.nextDouble(), loaded);
        yield index >= first && index < first + size ? index : first + index % size;
      }
    };
  }
}
