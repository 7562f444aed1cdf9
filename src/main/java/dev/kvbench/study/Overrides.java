package dev.kvbench.study;

import dev.kvbench.model.KeyType;
import dev.kvbench.model.Operation;
import dev.kvbench.model.Order;
import java.util.List;

/**
 * What the command line changes in a study. Stores and operations narrow it; the other lists
 * replace its own. An empty list changes nothing.
 */
public record Overrides(
    List<String> stores,
    List<Operation> operations,
    List<KeyType> keys,
    List<Order> orders,
    List<Integer> valueSizes) {
  public static final Overrides NONE =
      new Overrides(List.of(), List.of(), List.of(), List.of(), List.of());
}
