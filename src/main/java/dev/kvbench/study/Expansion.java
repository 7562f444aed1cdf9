package dev.kvbench.study;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.ImmutableSortedMap;
import com.google.common.collect.Lists;
import dev.kvbench.model.BadInputException;
import dev.kvbench.model.Cell;
import dev.kvbench.model.Counts;
import dev.kvbench.model.DataShape;
import dev.kvbench.model.KeyType;
import dev.kvbench.model.Mode;
import dev.kvbench.model.Operation;
import dev.kvbench.model.Order;
import dev.kvbench.model.StoreOption;
import dev.kvbench.model.Traffic;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;

/** The cells of one block of a study. */
record Expansion(Study study, Study.Block block, Sizing sizing, Overrides overrides) {
  List<Cell> cells(List<String> allStores) {
    List<String> stores = new ArrayList<>(narrowed(allStores, block.stores()));
    stores.removeAll(block.exceptStores());
    List<Cell> cells = new ArrayList<>();
    for (DataShape data : shapes()) {
      for (String store : narrowed(stores, overrides.stores())) {
        for (Map<String, String> options : combinations()) {
          for (int threads : threads()) {
            narrowed(block.operations(), overrides.operations())
                .forEach(operation -> cells.add(cell(store, operation, data, threads, options)));
          }
        }
      }
    }
    return cells;
  }

  private Cell cell(
      String store, Operation operation, DataShape shape, int threads, Map<String, String> given) {
    Map<String, String> options = new TreeMap<>(given);
    DataShape data = options.containsKey(Cell.DATA_OVER_CAP) ? againstCap(shape, options) : shape;
    Map<String, String> settings = new TreeMap<>(block.traffic());
    settings.putAll(options);
    if (block.traffic().isEmpty()
        && block.threads().isEmpty()
        && !TrafficSettings.apply(operation, options.keySet())) {
      options.computeIfPresent(StoreOption.BATCH_SIZE, (name, batch) -> batchWithin(batch, data));
      return Cell.bulk(study.name(), store, operation, data, options);
    }
    if (data.valueSize() < Long.BYTES) {
      throw new BadInputException(
          "the values of study %s carry their version, which takes 8 bytes; raise --value-size"
              .formatted(study.name()));
    }
    if (overrides.rate() > 0 && operation != Operation.RECOVER) {
      options.put("rate", String.valueOf(overrides.rate()));
      settings.putAll(options);
    }
    if (overrides.seconds() > 0) {
      settings.put("seconds", String.valueOf(overrides.seconds()));
    } else if (sizing.mode() == Mode.SMOKETEST) {
      settings.remove("seconds");
    }
    Traffic traffic = new TrafficSettings(operation, settings).traffic(threads, sizing.mode());
    Cell cell = new Cell(study.name(), store, operation, data, threads, options, traffic);
    data.keys().mustHold(cell.capacity() + (traffic.room() > 0 ? data.entries() : 0));
    return cell;
  }

  /** Sizes the data by the cap. Where the entries are fixed, the label says what that comes to. */
  private DataShape againstCap(DataShape shape, Map<String, String> options) {
    long cap = study.memoryCap(overrides);
    if (sizing.entries() instanceof EntryCount.Fixed) {
      BigDecimal ratio = BigDecimal.valueOf((double) shape.flatBytes() / cap);
      options.put(Cell.DATA_OVER_CAP, Counts.plain(ratio.round(new MathContext(2)).doubleValue()));
      return shape;
    }
    double ratio = Double.parseDouble(requireNonNull(options.get(Cell.DATA_OVER_CAP)));
    return shape.withEntries(Math.max(1, Math.round(ratio * cap / shape.entrySize())));
  }

  private List<DataShape> shapes() {
    List<DataShape> shapes = new ArrayList<>();
    for (int valueSize : replaced(block.valueSizes(), overrides.valueSizes())) {
      for (KeyType keys : replaced(block.keys(), overrides.keys())) {
        for (Order order : replaced(block.orders(), overrides.orders())) {
          long entries = sizing.entries().forEntriesOf(keys.size() + valueSize, study.ramShare());
          shapes.add(new DataShape(entries, keys, valueSize, order));
        }
      }
    }
    return shapes;
  }

  private List<Integer> threads() {
    return replaced(List.of(1), block.threads()).stream()
        .flatMap(
            count ->
                count == Study.UP_TO_CORES
                    ? Stream.concat(
                        Stream.iterate(1, less -> less < sizing.cores(), less -> 2 * less),
                        Stream.of(sizing.cores()))
                    : Stream.of(count))
        .toList();
  }

  private List<Map<String, String>> combinations() {
    List<List<Map.Entry<String, String>>> axes = new ArrayList<>();
    block
        .options()
        .forEach(
            (option, values) ->
                axes.add(values.stream().map(value -> Map.entry(option, value)).toList()));
    return Lists.cartesianProduct(axes).stream()
        .<Map<String, String>>map(ImmutableSortedMap::copyOf)
        .toList();
  }

  /** Batches larger than the load are all the same cell, and must not be measured as several. */
  private static String batchWithin(String batchSize, DataShape data) {
    long wanted = batchSize.equals(Study.WHOLE_LOAD) ? data.entries() : Long.parseLong(batchSize);
    return String.valueOf(Math.min(wanted, data.entries()));
  }

  private static <T> List<T> narrowed(List<T> offered, List<T> wanted) {
    return wanted.isEmpty() ? offered : offered.stream().filter(wanted::contains).toList();
  }

  private static <T> List<T> replaced(List<T> offered, List<T> wanted) {
    return wanted.isEmpty() ? offered : wanted;
  }
}
