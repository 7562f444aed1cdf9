package dev.kvbench.data;

import com.google.common.math.LongMath;
import dev.kvbench.spec.Cell;
import dev.kvbench.spec.DataShape;
import java.math.RoundingMode;

/**
 * The bytes and orders that every store gets.
 *
 * @param lookupOrder never a replay of a random load, which would find each entry beside the last
 *     in any store that lays entries out as they arrive
 */
public record Generator(
    DataShape shape, Keys keys, Values values, AccessOrder loadOrder, AccessOrder lookupOrder) {

  public static Generator of(DataShape shape, int compressible, long seed) {
    return withRoom(shape, compressible, seed, shape.entries());
  }

  /** The data of a cell, on which its load and all later work agree. */
  public static Generator of(Cell cell, long seed) {
    return withRoom(cell.data(), cell.compressible(), seed, cell.capacity());
  }

  /** The same, with keys far enough apart that the data can grow to {@code capacity} entries. */
  public static Generator withRoom(DataShape shape, int compressible, long seed, long capacity) {
    long layers = LongMath.divide(capacity, shape.entries(), RoundingMode.CEILING);
    shape.keys().mustHold(layers * shape.entries());
    return new Generator(
        shape,
        new Keys(shape.keys(), shape.entries(), layers, Mixer.mix(seed, 0)),
        new Values(shape.valueSizes(), compressible, Mixer.mix(seed, 1)),
        order(shape, Mixer.mix(seed, 2)),
        order(shape, Mixer.mix(seed, 3)));
  }

  /** Fewer entries of the same kind. */
  public Generator cutTo(long count) {
    Generator fewer = of(shape.withEntries(count), 0, 0);
    return new Generator(fewer.shape, fewer.keys, values, fewer.loadOrder, fewer.lookupOrder);
  }

  public long entries() {
    return shape.entries();
  }

  private static AccessOrder order(DataShape shape, long seed) {
    return switch (shape.order()) {
      case SEQUENTIAL -> new AccessOrder.Ascending();
      case RANDOM -> new AccessOrder.Shuffled(shape.entries(), seed);
    };
  }
}
