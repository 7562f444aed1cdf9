package dev.kvbench.data;

import com.google.common.math.LongMath;
import dev.kvbench.spec.Cell;
import dev.kvbench.spec.DataShape;
import dev.kvbench.spec.KeyTemplate;
import dev.kvbench.spec.ValueContent;
import java.math.RoundingMode;
import java.nio.file.Path;

/**
 * The bytes and orders that every store gets.
 *
 * @param lookupOrder never a replay of a random load, which would find each entry beside the last
 *     in any store that lays entries out as they arrive
 */
public record Generator(
    DataShape shape,
    Keys keys,
    Layout layout,
    Values values,
    AccessOrder loadOrder,
    AccessOrder lookupOrder) {

  public static Generator of(DataShape shape, int compressible, long seed) {
    return withRoom(shape, ValueContent.random(compressible), seed, shape.entries());
  }

  /** The data of a cell, on which its load and all later work agree. */
  public static Generator of(Cell cell, long seed) {
    return withRoom(cell.data(), cell.content(), seed, cell.capacity());
  }

  /** The same for a cell that may have a user's own rows, which lie in the run's scratch folder. */
  public static Generator of(Cell cell, long seed, Path scratch) {
    DataShape shape = cell.data();
    if (!shape.keys().fromFile()) {
      return of(cell, seed);
    }
    FileData rows = new FileData(shape, scratch);
    return ofRows(shape, rows.new FileKeys(), rows.new FileValues(), seed);
  }

  /** The same, with keys far enough apart that the data can grow to {@code capacity} entries. */
  public static Generator withRoom(
      DataShape shape, ValueContent content, long seed, long capacity) {
    long entries = shape.entries();
    long layers = LongMath.divide(capacity, entries, RoundingMode.CEILING);
    shape.keys().mustHold(layers * entries);
    AccessOrder lookups = order(shape, Mixer.mix(seed, 3));
    KeyTemplate template = shape.keys().template();
    long prefixes = template == null ? 1 : template.prefixes();
    ScatteredLayout scattered =
        new ScatteredLayout(
            entries, layers, LongMath.divide(entries, prefixes, RoundingMode.CEILING), lookups);
    Layout layout =
        template != null && template.appends()
            ? new AppendedLayout(entries, prefixes, scattered.slots())
            : scattered;
    return new Generator(
        shape,
        template == null
            ? new PlainKeys(shape.keys(), scattered, Mixer.mix(seed, 0))
            : new TemplateKeys(template, layout, Mixer.mix(seed, 0)),
        layout,
        new GeneratedValues(shape.valueSizes(), content, Mixer.mix(seed, 1)),
        order(shape, Mixer.mix(seed, 2)),
        lookups);
  }

  /** Fewer entries of the same kind. */
  public Generator cutTo(long count) {
    if (shape.keys().fromFile()) {
      return ofRows(shape.withEntries(count), keys, values, 0);
    }
    Generator fewer = of(shape.withEntries(count), 0, 0);
    return new Generator(
        fewer.shape, fewer.keys, fewer.layout, values, fewer.loadOrder, fewer.lookupOrder);
  }

  /** The same keys, with values that no load gives them. */
  public Generator withOtherValues() {
    return new Generator(
        shape,
        keys,
        layout,
        new GeneratedValues(shape.valueSizes(), 0, -1),
        loadOrder,
        lookupOrder);
  }

  public long entries() {
    return shape.entries();
  }

  private static Generator ofRows(DataShape shape, Keys keys, Values values, long seed) {
    AccessOrder lookups = order(shape, Mixer.mix(seed, 3));
    return new Generator(
        shape,
        keys,
        new ScatteredLayout(shape.entries(), 1, shape.entries(), lookups),
        values,
        order(shape, Mixer.mix(seed, 2)),
        lookups);
  }

  private static AccessOrder order(DataShape shape, long seed) {
    return switch (shape.order()) {
      case SEQUENTIAL -> new AccessOrder.Ascending();
      case RANDOM -> new AccessOrder.Shuffled(shape.entries(), seed);
    };
  }
}
