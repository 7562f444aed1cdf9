package dev.kvbench.data;

import dev.kvbench.model.DataShape;

/**
 * The bytes and orders that every store gets.
 *
 * @param lookupOrder never a replay of a random load, which would find each entry beside the last
 *     in any store that lays entries out as they arrive
 */
public record Generator(
    DataShape shape, Keys keys, Values values, AccessOrder loadOrder, AccessOrder lookupOrder) {

  public static Generator of(DataShape shape, boolean incompressible, long seed) {
    return new Generator(
        shape,
        new Keys(shape.keys(), shape.entries(), Mixer.mix(seed, 0)),
        new Values(shape.valueSize(), incompressible, Mixer.mix(seed, 1)),
        order(shape, Mixer.mix(seed, 2)),
        order(shape, Mixer.mix(seed, 3)));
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
