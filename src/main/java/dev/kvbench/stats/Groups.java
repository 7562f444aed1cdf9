package dev.kvbench.stats;

import com.google.common.collect.ImmutableMap;
import com.google.common.collect.Maps;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;

/** Grouping that keeps the order of first appearance. The caller may change each group. */
public final class Groups {
  private Groups() {}

  public static <T> List<List<T>> of(List<T> items, Function<T, ?> key) {
    Map<Object, List<T>> groups = new LinkedHashMap<>();
    items.forEach(
        item -> groups.computeIfAbsent(key.apply(item), absent -> new ArrayList<>()).add(item));
    return List.copyOf(groups.values());
  }

  /** The first item of each group. */
  public static <T> List<T> firsts(List<T> items, Function<T, ?> key) {
    return of(items, key).stream().map(group -> group.get(0)).toList();
  }

  /** One map of many. A name with several values gets them all, each once. */
  public static Map<String, String> joined(List<Map<String, String>> maps) {
    Map<String, Set<String>> values = new LinkedHashMap<>();
    maps.forEach(
        map ->
            map.forEach(
                (name, value) ->
                    values.computeIfAbsent(name, absent -> new LinkedHashSet<>()).add(value)));
    return ImmutableMap.copyOf(Maps.transformValues(values, all -> String.join(" | ", all)));
  }
}
