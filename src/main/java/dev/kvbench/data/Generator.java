package dev.kvbench.data;

import com.google.common.math.LongMath;
import dev.kvbench.spec.Action;
import dev.kvbench.spec.Cell;
import dev.kvbench.spec.DataShape;
import dev.kvbench.spec.KeyTemplate;
import dev.kvbench.spec.KeyType;
import dev.kvbench.spec.RowFacts;
import dev.kvbench.spec.Settings;
import dev.kvbench.spec.Traffic;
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
    return cell.data().keys().fromFile()
        ? onRows(cell, new FileData(cell.data().keys(), scratch), seed)
        : of(cell, seed);
  }

  /** The same, with keys far enough apart that the data can grow to {@code capacity} entries. */
  public static Generator withRoom(
      DataShape shape, ValueContent content, long seed, long capacity) {
    long entries = shape.entries();
    long layers = LongMath.divide(capacity, entries, RoundingMode.CEILING);
    shape.keys().mustHold(layers * entries);
    AccessOrder lookups = order(shape, entries, Mixer.mix(seed, 3));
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
        order(shape, entries, Mixer.mix(seed, 2)),
        lookups);
  }

  /** Fewer entries of the same kind. */
  public Generator cutTo(long count) {
    if (shape.keys().fromFile()) {
      Generator orders = of(new DataShape(count, KeyType.STRING, 1, shape.order()), 0, 0);
      return new Generator(
          shape.withEntries(count),
          keys,
          orders.layout,
          values,
          orders.loadOrder,
          orders.lookupOrder);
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

  private static Generator onRows(Cell cell, FileData rows, long seed) {
    DataShape shape = cell.data();
    long entries = shape.entries();
    boolean holdsBack = cell.capacity() > entries;
    AccessOrder lookups = order(shape, entries, Mixer.mix(seed, 3));
    AppendedLayout queues =
        cell.traffic()
            .filter(traffic -> traffic.mix().has(Action.DELETE_RANGE))
            .map(traffic -> new AppendedLayout(entries, traffic.queuesIn(shape), cell.capacity()))
            .orElse(null);
    Layout layout =
        queues != null
            ? queues
            : new ScatteredLayout(
                entries,
                LongMath.divide(cell.capacity(), entries, RoundingMode.CEILING),
                entries,
                holdsBack ? heldRowsFirst(shape, seed) : lookups);
    RowPlaces places = new RowPlaces(rows.keys().count(), entries, holdsBack, queues);
    int prefixBytes = Settings.PREFIX_BYTES.find(cell.settings()).orElse(0L).intValue();
    FileKeys keys = new FileKeys(rows, places, shape.keys().longest(), prefixBytes);
    return new Generator(
        shape,
        keys,
        prefixBytes == 0 ? layout : new KeyPrefixLayout(layout, keys),
        new FileValues(
            rows.values(),
            places,
            shape.valueSizes().largest(),
            cell.traffic().filter(Traffic::overwrites).isPresent()),
        order(shape, entries, Mixer.mix(seed, 2)),
        lookups);
  }

  /** In this order, inserts use up the rows that were held back before they make any key. */
  private static AccessOrder heldRowsFirst(DataShape shape, long seed) {
    long held =
        LongMath.divide(shape.entries(), RowFacts.ENTRIES_PER_HELD_ROW, RoundingMode.CEILING);
    return new AccessOrder.SomeFirst(
        RowFacts.ENTRIES_PER_HELD_ROW,
        held,
        order(shape, held, Mixer.mix(seed, 3)),
        order(shape, shape.entries() - held, Mixer.mix(seed, 4)));
  }

  private static AccessOrder order(DataShape shape, long count, long seed) {
    return switch (shape.order()) {
      case SEQUENTIAL -> new AccessOrder.Ascending();
      case RANDOM -> new AccessOrder.Shuffled(count, seed);
    };
  }
}
