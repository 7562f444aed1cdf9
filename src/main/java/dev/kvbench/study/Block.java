package dev.kvbench.study;

import com.google.common.collect.Sets;
import dev.kvbench.spec.KeyType;
import dev.kvbench.spec.Operation;
import dev.kvbench.spec.Order;
import dev.kvbench.spec.RowSource;
import dev.kvbench.spec.Settings;
import dev.kvbench.spec.ValueSizes;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;

/**
 * Lists that multiply into cells.
 *
 * @param where its file and line, for a refusal; empty if the user wrote no such block
 * @param stores none means all of them
 * @param traffic the settings that all its cells share; {@code varied} has the others
 * @param options the values of the stores' own options
 */
public record Block(
    String where,
    List<String> stores,
    List<String> exceptStores,
    List<Operation> operations,
    Data data,
    List<Integer> threads,
    Map<String, String> traffic,
    Map<String, List<String>> varied,
    Map<String, List<String>> options) {
  /** The thread count that stands for 1, 2, 4 and so on, up to the cores. */
  static final int UP_TO_CORES = 0;

  /** Where its keys and values come from. */
  public sealed interface Data {}

  /** With no {@code entries}, the run decides how many there are. */
  public record Generated(
      List<KeyType> keys, List<Order> orders, List<ValueSizes> valueSizes, List<Long> entries)
      implements Data {}

  public record Traces(List<Path> files) implements Data {}

  /** A user's own keys and values. */
  public record Rows(RowSource source, List<Order> orders) implements Data {}

  /** One operation on all stores, by one thread. */
  static Block of(
      Operation operation,
      Data data,
      Map<String, String> traffic,
      Map<String, List<String>> varied) {
    return new Block(
        "", List.of(), List.of(), List.of(operation), data, List.of(), traffic, varied, Map.of());
  }

  /**
   * Labels the cells with the traffic settings that differ from those of a block with the same
   * operation and name. Otherwise the two blocks would share a chart and their CSV rows.
   */
  Block toldApartFrom(List<Block> blocks) {
    Map<String, List<String>> all = new TreeMap<>(varied);
    for (Block other : blocks) {
      if (!Collections.disjoint(operations, other.operations)
          && Objects.equals(
              varied.get(Settings.NAME.name()), other.varied.get(Settings.NAME.name()))) {
        Sets.difference(traffic.entrySet(), other.traffic.entrySet())
            .forEach(setting -> all.putIfAbsent(setting.getKey(), List.of(setting.getValue())));
      }
    }
    return new Block(where, stores, exceptStores, operations, data, threads, traffic, all, options);
  }
}
