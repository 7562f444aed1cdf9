package dev.kvbench.study;

import com.google.common.collect.ImmutableSortedMap;
import com.google.common.collect.Lists;
import dev.kvbench.model.Cell;
import dev.kvbench.model.DataShape;
import dev.kvbench.model.KeyType;
import dev.kvbench.model.Operation;
import dev.kvbench.model.Order;
import dev.kvbench.model.StoreOption;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * A question, and the cells that answer it.
 *
 * @param sizeOnly whether it keeps sizes and no times, so that one load per round is enough
 * @param ramShare the part of a benchmark's share of RAM that its data takes, above 0 and up to 1
 */
public record Study(
    String name,
    String question,
    String note,
    boolean sizeOnly,
    double ramShare,
    List<Block> blocks) {
  /** The batch size that stands for the whole load. */
  static final String WHOLE_LOAD = "all";

  /** Lists that multiply into cells. No stores means all of them. */
  public record Block(
      List<String> stores,
      List<Operation> operations,
      List<KeyType> keys,
      List<Order> orders,
      List<Integer> valueSizes,
      Map<String, List<String>> options) {}

  public List<Cell> cells(List<String> allStores, Overrides overrides, EntryCount entries) {
    Set<Cell> cells = new LinkedHashSet<>();
    for (Block block : blocks) {
      List<String> stores = narrowed(narrowed(allStores, block.stores()), overrides.stores());
      List<Operation> operations = narrowed(block.operations(), overrides.operations());
      for (DataShape data : shapes(block, overrides, entries)) {
        for (String store : stores) {
          for (Map<String, String> options : combinations(block.options(), data)) {
            operations.forEach(
                operation -> cells.add(new Cell(name, store, operation, data, 1, options)));
          }
        }
      }
    }
    return List.copyOf(cells);
  }

  /** Whether the flags measure other data than the question speaks of. */
  public boolean isChangedBy(Overrides overrides) {
    return blocks.stream()
        .anyMatch(
            block ->
                !block.valueSizes().containsAll(overrides.valueSizes())
                    || !block.keys().containsAll(overrides.keys())
                    || !block.orders().containsAll(overrides.orders()));
  }

  private List<DataShape> shapes(Block block, Overrides overrides, EntryCount entries) {
    List<DataShape> shapes = new ArrayList<>();
    for (int valueSize : replaced(block.valueSizes(), overrides.valueSizes())) {
      for (KeyType keys : replaced(block.keys(), overrides.keys())) {
        for (Order order : replaced(block.orders(), overrides.orders())) {
          shapes.add(
              new DataShape(
                  entries.forEntriesOf(keys.size() + valueSize, ramShare), keys, valueSize, order));
        }
      }
    }
    return shapes;
  }

  private static List<Map<String, String>> combinations(
      Map<String, List<String>> options, DataShape data) {
    List<List<Map.Entry<String, String>>> axes = new ArrayList<>();
    options.forEach(
        (option, values) ->
            axes.add(
                values.stream()
                    .map(
                        value ->
                            Map.entry(
                                option,
                                option.equals(StoreOption.BATCH_SIZE)
                                    ? batchWithin(value, data)
                                    : value))
                    .toList()));
    return Lists.cartesianProduct(axes).stream()
        .<Map<String, String>>map(ImmutableSortedMap::copyOf)
        .toList();
  }

  /** Batches larger than the load are all the same cell, and must not be measured as several. */
  private static String batchWithin(String batchSize, DataShape data) {
    long wanted = batchSize.equals(WHOLE_LOAD) ? data.entries() : Long.parseLong(batchSize);
    return String.valueOf(Math.min(wanted, data.entries()));
  }

  private static <T> List<T> narrowed(List<T> offered, List<T> wanted) {
    return wanted.isEmpty() ? offered : offered.stream().filter(wanted::contains).toList();
  }

  private static <T> List<T> replaced(List<T> offered, List<T> wanted) {
    return wanted.isEmpty() ? offered : wanted;
  }
}
