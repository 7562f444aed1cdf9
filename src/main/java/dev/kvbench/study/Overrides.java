package dev.kvbench.study;

import com.google.common.collect.Maps;
import dev.kvbench.model.Requirement;
import dev.kvbench.spec.KeyType;
import dev.kvbench.spec.Operation;
import dev.kvbench.spec.Order;
import dev.kvbench.spec.Setting;
import dev.kvbench.spec.Settings;
import dev.kvbench.spec.ValueSizes;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * What the command line changes in a study. Stores and operations narrow it, and the rest replace
 * its own values. What is empty or 0 changes nothing.
 *
 * @param settings the values of each by its name, each in its one spelling
 * @param memoryCap bytes for each worker
 * @param requirements what a store must meet to be measured
 */
public record Overrides(
    List<String> stores,
    List<Operation> operations,
    List<KeyType> keys,
    List<Order> orders,
    List<ValueSizes> valueSizes,
    Map<String, List<String>> settings,
    List<Integer> threads,
    List<OptionFlag> options,
    long memoryCap,
    List<Requirement> requirements) {
  public static final Overrides NONE = of(List.of(), List.of(), List.of(), List.of(), List.of());

  /** Overrides that only choose stores, operations and data. */
  public static Overrides of(
      List<String> stores,
      List<Operation> operations,
      List<KeyType> keys,
      List<Order> orders,
      List<ValueSizes> valueSizes) {
    return new Overrides(
        stores, operations, keys, orders, valueSizes, Map.of(), List.of(), List.of(), 0, List.of());
  }

  /** The same with one more setting. */
  public Overrides with(Setting<?> setting, String value) {
    Map<String, List<String>> all = new TreeMap<>(settings);
    all.put(setting.name(), List.of(value));
    return new Overrides(
        stores,
        operations,
        keys,
        orders,
        valueSizes,
        all,
        threads,
        options,
        memoryCap,
        requirements);
  }

  public Overrides withStores(List<String> others) {
    return new Overrides(
        others,
        operations,
        keys,
        orders,
        valueSizes,
        settings,
        threads,
        options,
        memoryCap,
        requirements);
  }

  /** The same without the flag of this setting. */
  Overrides without(Setting<?> setting) {
    return new Overrides(
        stores,
        operations,
        keys,
        orders,
        valueSizes,
        Maps.filterKeys(settings, name -> !name.equals(setting.name())),
        setting.equals(Settings.THREADS) ? List.of() : threads,
        options,
        memoryCap,
        requirements);
  }
}
