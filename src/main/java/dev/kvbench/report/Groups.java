package dev.kvbench.report;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/** Grouping that keeps the study's order. */
final class Groups {
  private Groups() {}

  static <T> List<List<T>> of(List<T> items, Function<T, ?> key) {
    Map<Object, List<T>> groups = new LinkedHashMap<>();
    items.forEach(
        item -> groups.computeIfAbsent(key.apply(item), absent -> new ArrayList<>()).add(item));
    return List.copyOf(groups.values());
  }
}
