package dev.kvbench.study;

import dev.kvbench.model.Durability;
import dev.kvbench.model.KeyType;
import dev.kvbench.model.Operation;
import dev.kvbench.model.Order;
import dev.kvbench.model.ValueSizes;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What the command line changes in a study. Stores and operations narrow it; the rest replace its
 * own. An empty list, a 0 or a null changes nothing.
 *
 * @param rate operations a second, for traffic
 * @param seconds how long traffic is measured
 * @param memoryCap bytes for each worker
 * @param miss the percentage of traffic's reads that ask for an absent key
 */
public record Overrides(
    List<String> stores,
    List<Operation> operations,
    List<KeyType> keys,
    List<Order> orders,
    List<ValueSizes> valueSizes,
    long rate,
    long seconds,
    long memoryCap,
    @Nullable Double miss,
    @Nullable Durability durability) {
  public static final long MAX_RATE = 1_000_000_000;
  public static final int MAX_SECONDS = 86_400;
  public static final Overrides NONE = of(List.of(), List.of(), List.of(), List.of(), List.of());

  /** Those that only choose stores, operations and data. */
  public static Overrides of(
      List<String> stores,
      List<Operation> operations,
      List<KeyType> keys,
      List<Order> orders,
      List<ValueSizes> valueSizes) {
    return new Overrides(stores, operations, keys, orders, valueSizes, 0, 0, 0, null, null);
  }
}
