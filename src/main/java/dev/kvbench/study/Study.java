package dev.kvbench.study;

import dev.kvbench.model.Cell;
import dev.kvbench.model.DataShape;
import dev.kvbench.model.KeyType;
import dev.kvbench.model.Operation;
import dev.kvbench.model.Order;
import dev.kvbench.model.StudyFacts;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** A question, and the cells that answer it. */
public record Study(StudyFacts facts, List<Block> blocks) {
  /** Lists that multiply into cells. No stores means all of them. */
  public record Block(
      List<String> stores,
      List<Operation> operations,
      List<KeyType> keys,
      List<Order> orders,
      List<Integer> valueSizes) {}

  public List<Cell> cells(List<String> allStores, Overrides overrides, EntryCount entries) {
    Set<Cell> cells = new LinkedHashSet<>();
    for (Block block : blocks) {
      List<String> stores = narrowed(narrowed(allStores, block.stores()), overrides.stores());
      for (DataShape data : shapes(block, overrides, entries)) {
        for (String store : stores) {
          for (Operation operation : narrowed(block.operations(), overrides.operations())) {
            cells.add(new Cell(facts.name(), store, operation, data, 1, Map.of()));
          }
        }
      }
    }
    return List.copyOf(cells);
  }

  private static List<DataShape> shapes(Block block, Overrides overrides, EntryCount entries) {
    List<DataShape> shapes = new ArrayList<>();
    for (int valueSize : replaced(block.valueSizes(), overrides.valueSizes())) {
      for (KeyType keys : replaced(block.keys(), overrides.keys())) {
        for (Order order : replaced(block.orders(), overrides.orders())) {
          shapes.add(
              new DataShape(entries.forEntriesOf(keys.size() + valueSize), keys, valueSize, order));
        }
      }
    }
    return shapes;
  }

  private static <T> List<T> narrowed(List<T> offered, List<T> wanted) {
    return wanted.isEmpty() ? offered : offered.stream().filter(wanted::contains).toList();
  }

  private static <T> List<T> replaced(List<T> offered, List<T> wanted) {
    return wanted.isEmpty() ? offered : wanted;
  }
}
