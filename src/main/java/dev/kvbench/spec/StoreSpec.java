package dev.kvbench.spec;

import com.google.common.collect.Maps;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * A store, and how its worker is started.
 *
 * @param options values for the options that its provider declares, apart from all settings
 * @param cacheBudget in bytes; 0 for the default
 * @param classPath the jars that its worker needs beside kvbench's
 */
public record StoreSpec(
    String id,
    Map<String, String> options,
    long cacheBudget,
    List<String> jvmFlags,
    List<Path> classPath) {
  static StoreSpec of(String id, Map<String, String> labels) {
    Map<String, String> options = new TreeMap<>();
    Maps.filterKeys(labels, Settings::isOptionLabel)
        .forEach((label, value) -> options.put(Settings.optionOf(label), value));
    return new StoreSpec(
        id,
        options,
        Settings.CACHE_BUDGET.find(labels).orElse(0L),
        Settings.JVM_FLAGS.get(labels),
        List.of());
  }

  public StoreSpec withClassPath(List<Path> jars) {
    return new StoreSpec(id, options, cacheBudget, jvmFlags, jars);
  }
}
