package dev.kvbench.model;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/** Grouping that keeps the order of first appearance. Each group is a list of the caller's own. */
public final class Groups {
  private Groups() {}

  public static <T> List<List<T>> of(List<T> items, Function<T, ?> key) {
    Map<Object, List<T>> groups = new LinkedHashMap<>();
    items.forEach(
        item -> groups.computeIfAbsent(key.apply(item), absent -> new ArrayList<>()).add(item));
    return List.copyOf(groups.values());
  }
}
