package dev.kvbench.study;

import dev.kvbench.model.KeyType;
import dev.kvbench.model.Operation;
import dev.kvbench.model.Order;
import java.util.List;

/**
 * What the command line changes in a study. Stores and operations narrow it; the rest replace its
 * own. An empty list, or a 0, changes nothing.
 *
 * @param rate operations a second, for traffic
 * @param seconds how long traffic is measured
 * @param memoryCap bytes for each worker
 */
public record Overrides(
    List<String> stores,
    List<Operation> operations,
    List<KeyType> keys,
    List<Order> orders,
    List<Integer> valueSizes,
    long rate,
    long seconds,
    long memoryCap) {
  public static final long MAX_RATE = 1_000_000_000;

  public static final Overrides NONE =
      new Overrides(List.of(), List.of(), List.of(), List.of(), List.of(), 0, 0, 0);
}
